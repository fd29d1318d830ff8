from django.urls import path

from classroom.reports import views
from classroom.reports.replay.views import replay

app_name = "reports"
urlpatterns = [
    path("sessions/<int:assignment_id>/report/", views.session, name="session"),
    path("rounds/<int:round_id>/replay/", replay, name="replay"),
    path("classes/<int:class_id>/report/", views.one_class, name="class"),
    path("progress/", views.overview, name="overview"),
]
