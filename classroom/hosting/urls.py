from django.urls import URLPattern, URLResolver, include, path

from classroom.hosting import door, mishaps
from classroom.hosting.views import board, controls, moves, projector, substitutes

app_name = "hosting"

one_child = [
    path("away/", controls.press, {"control": mishaps.mark_away}, name="away"),
    path("back/", controls.press, {"control": mishaps.mark_back}, name="back"),
    path("seat/", controls.press, {"control": mishaps.seat_at_next_round}, name="seat"),
    path("solo/", controls.play_solo, name="solo"),
    path("unlock/", controls.press, {"control": door.unlock}, name="unlock"),
    path("move/", moves.move, name="move"),
]

one_session: list[URLPattern | URLResolver] = [
    path("", board.board, name="board"),
    path("pause/", controls.press, {"control": mishaps.pause}, name="pause"),
    path("resume/", controls.press, {"control": mishaps.resume}, name="resume"),
    path("last-round/", controls.press, {"control": mishaps.wind_up}, name="wind_up"),
    path("play-on/", controls.press, {"control": mishaps.play_on}, name="play_on"),
    path(
        "start/<int:table_id>/",
        controls.press,
        {"control": mishaps.start_table},
        name="start_table",
    ),
    path("move-on/<int:round_id>/", controls.move_on, name="move_on"),
    path("children/<int:student_id>/", include(one_child)),
    path("let-in/<int:ask_id>/", controls.press, {"control": door.let_in}, name="let_in"),
    path("unlock/", controls.press, {"control": door.unlock_everyone}, name="unlock_everyone"),
    path("end/", controls.end, name="end"),
    path("projector/", projector.projector, name="projector"),
    path("substitute/", substitutes.links, name="substitute"),
    path("substitute/<int:link_id>/withdraw/", substitutes.withdraw, name="withdraw"),
]

urlpatterns = [
    path("sessions/<int:assignment_id>/", include(one_session)),
    path("substitute/", substitutes.unknown_link, name="unknown_link"),
    path("substitute/close/", substitutes.close_links, name="close_links"),
    path("substitute/<str:token>/", substitutes.open_link, name="open_link"),
    path("", include("classroom.hosting.lobby.urls")),
]
