from django.urls import path

from classroom.play.trial import views

urlpatterns = [
    path("sessions/<int:assignment_id>/try/", views.table, name="trial"),
    path("sessions/<int:assignment_id>/try/poll/", views.poll, name="trial_poll"),
    path("sessions/<int:assignment_id>/try/move/", views.move, name="trial_move"),
    path("sessions/<int:assignment_id>/try/again/", views.restart, name="restart_trial"),
]
