from django.urls import path

from classroom.play.views import home, table, teachers

app_name = "play"
urlpatterns = [
    path("play/", home.home, name="home"),
    path("play/poll/", home.home_poll, name="home_poll"),
    path("play/<int:assignment_id>/arrive/", home.arrive, name="arrive"),
    path("play/<int:assignment_id>/", table.table, name="table"),
    path("play/<int:assignment_id>/move/", table.move, name="move"),
    path("sessions/<int:assignment_id>/", teachers.session, name="session"),
    path("sessions/<int:assignment_id>/start/", teachers.start, name="start"),
    path("sessions/<int:assignment_id>/end/", teachers.end, name="end"),
]
