from django.urls import path

from classroom.hosting.lobby import views

urlpatterns = [path("sessions/<int:assignment_id>/lobby/", views.lobby, name="lobby")]
