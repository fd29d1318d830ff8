from django.urls import path

from classroom.assignments.views import changing, opening, sessions

# With the class in its address, a page for a deleted session can still lead back to the list.
IN_CLASS = "classes/<int:class_id>/sessions/<int:assignment_id>"

app_name = "assignments"
urlpatterns = [
    path("classes/<int:class_id>/", sessions.session_list, name="list"),
    path("classes/<int:class_id>/sessions/new/", opening.new_session, name="new"),
    path("sessions/<int:assignment_id>/copy/", opening.copy, name="copy"),
    path("sessions/<int:assignment_id>/repeat/<uuid:form_key>/", opening.repeat, name="repeat"),
    path(f"{IN_CLASS}/times/", changing.times, name="times"),
    path(f"{IN_CLASS}/delete/", changing.delete, name="delete"),
]
