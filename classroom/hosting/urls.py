from django.urls import include, path

from classroom.hosting.views import board

app_name = "hosting"
urlpatterns = [
    path("sessions/<int:assignment_id>/", board.board, name="board"),
    path("sessions/<int:assignment_id>/start/", board.start_waiting, name="start_waiting"),
    path("sessions/<int:assignment_id>/end/", board.end, name="end"),
    path("", include("classroom.hosting.lobby.urls")),
]
