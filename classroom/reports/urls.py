from django.urls import path

from classroom.reports import views

app_name = "reports"
urlpatterns = [
    path("sessions/<int:assignment_id>/report/", views.session_report, name="session"),
    path("classes/<int:class_id>/report/", views.class_report, name="class"),
    path("progress/", views.overview, name="overview"),
]
