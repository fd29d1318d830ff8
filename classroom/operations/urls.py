from django.urls import path

from classroom.operations import views

app_name = "operations"
urlpatterns = [path("healthz", views.health, name="health")]
