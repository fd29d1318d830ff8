from django.urls import include, path

from classroom.operations import views

app_name = "operations"
urlpatterns = [
    path("healthz", views.health, name="health"),
    path("", include("classroom.operations.school_year.urls")),
]
