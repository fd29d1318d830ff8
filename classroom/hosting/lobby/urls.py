from django.urls import include, path

from classroom.hosting.lobby import views

_pages = [
    path("", views.lobby, name="lobby"),
    path("start/", views.start, name="lobby_start"),
    path("grouping/", views.choose_grouping, name="lobby_grouping"),
    path("shuffle/", views.shuffle, name="lobby_shuffle"),
    path("as-they-arrive/", views.as_they_arrive, name="lobby_as_they_arrive"),
    path("place/", views.place_everyone, name="lobby_place_everyone"),
    path("place/<int:child_id>/", views.place, name="lobby_place"),
    path("stop-keeping-apart/", views.stop_keeping_apart, name="lobby_stop_keeping_apart"),
]
urlpatterns = [path("sessions/<int:assignment_id>/lobby/", include(_pages))]
