from django.urls import include, path

from classroom.hosting.views import board, projector, substitutes

app_name = "hosting"
urlpatterns = [
    path("sessions/<int:assignment_id>/", board.board, name="board"),
    path("sessions/<int:assignment_id>/start/", board.start_waiting, name="start_waiting"),
    path("sessions/<int:assignment_id>/end/", board.end, name="end"),
    path("sessions/<int:assignment_id>/projector/", projector.projector, name="projector"),
    path("sessions/<int:assignment_id>/substitute/", substitutes.links, name="substitute"),
    path("", include("classroom.hosting.lobby.urls")),
]
