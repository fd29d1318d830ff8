from django.urls import path

from classroom.play.views import children, teachers

app_name = "play"
urlpatterns = [
    path("play/", children.home, name="home"),
    path("play/poll/", children.home_poll, name="home_poll"),
    path("play/<int:assignment_id>/", children.table, name="table"),
    path("play/<int:assignment_id>/arrive/", children.arrive, name="arrive"),
    path("sessions/<int:assignment_id>/", teachers.session, name="session"),
    path("sessions/<int:assignment_id>/start/", teachers.start, name="start"),
    path("sessions/<int:assignment_id>/end/", teachers.end, name="end"),
]
