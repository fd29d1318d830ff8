from django.urls import path

from classroom.play.pad.views import arithmetic, desk, snap, teacher

DESK = "play/<int:assignment_id>/pad/"
PAD = f"{DESK}<int:student_id>/"

urlpatterns = [
    path(DESK, desk.whose_round, name="pad"),
    path(f"{DESK}pause/", desk.pause_poll, name="pad_pause"),
    path(f"{PAD}cards/", arithmetic.cards, name="pad_cards"),
    path(f"{PAD}group/", arithmetic.group, name="pad_group"),
    path(f"{PAD}rounds/<int:entry_id>/", arithmetic.working, name="pad_round"),
    path(f"{PAD}rounds/<int:entry_id>/end/", snap.end_round, name="pad_end_round"),
    path(f"{PAD}equations/", snap.equation, name="pad_equation"),
    path(f"{PAD}equations/<int:attempt_id>/", snap.marked, name="pad_marked"),
    path("sessions/<int:assignment_id>/pad/", teacher.choose_child, name="pad_for_teacher"),
    path("sessions/<int:assignment_id>/pad/<int:student_id>/", teacher.type_up, name="pad_type_up"),
]
