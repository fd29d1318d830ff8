from django.urls import path

from classroom.reports import views
from classroom.reports.amending.views import move, undo, void
from classroom.reports.replay.views import replay

app_name = "reports"
urlpatterns = [
    path("sessions/<int:assignment_id>/report/", views.session, name="session"),
    path("sessions/<int:assignment_id>/report/move/", move, name="move"),
    path("rounds/<int:round_id>/replay/", replay, name="replay"),
    path("rounds/<int:round_id>/void/", void, name="void_round"),
    path("rounds/<int:round_id>/move/", move, name="move_round"),
    path("pad-entries/<int:entry_id>/void/", void, name="void_entry"),
    path("pad-entries/<int:entry_id>/move/", move, name="move_entry"),
    path("amendments/<int:amendment_id>/undo/", undo, name="undo"),
    path("classes/<int:class_id>/report/", views.one_class, name="class"),
    path("progress/", views.overview, name="overview"),
]
