from django.urls import path

from classroom.play.sums import views

WITH_SUMS = {"with_sums": True}

urlpatterns = [
    path("play/<int:assignment_id>/wait/", views.wait, name="wait"),
    path("play/<int:assignment_id>/wait/poll/", views.poll, name="wait_poll"),
    path("play/<int:assignment_id>/wait/move/", views.move, name="wait_move"),
    path("play/<int:assignment_id>/sums/", views.wait, WITH_SUMS, name="sums"),
    path("play/<int:assignment_id>/sums/poll/", views.poll, WITH_SUMS, name="sums_poll"),
    path("play/<int:assignment_id>/sums/move/", views.move, WITH_SUMS, name="sums_move"),
]
