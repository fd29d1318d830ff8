from django.urls import path

from classroom.assignments import views

app_name = "assignments"
urlpatterns = [
    path("classes/<int:class_id>/", views.session_list, name="list"),
    path("classes/<int:class_id>/sessions/new/", views.new_session, name="new"),
    path("sessions/<int:assignment_id>/copy/", views.copy, name="copy"),
]
