from django.urls import include, path

from classroom.play.views import home, practice, table, tutorials

app_name = "play"
urlpatterns = [
    path("play/", home.home, name="home"),
    path("play/poll/", home.home_poll, name="home_poll"),
    path("play/practice/", practice.choose, name="practice"),
    path("play/practice/<slug:name>/", practice.start, name="start_practice"),
    path("play/learn/", tutorials.choose, name="tutorials"),
    path("play/learn/<slug:name>/", tutorials.table, name="tutorial"),
    path("play/learn/<slug:name>/start/", tutorials.replay, name="replay_tutorial"),
    path("play/learn/<slug:name>/move/", tutorials.move, name="tutorial_move"),
    path("play/<int:assignment_id>/begin/", home.begin, name="begin"),
    path("play/<int:assignment_id>/offer/", tutorials.offer, name="offer"),
    path("play/<int:assignment_id>/learn/", tutorials.accept, name="accept_tutorial"),
    path("play/<int:assignment_id>/tutorial/", tutorials.table, name="session_tutorial"),
    path("play/<int:assignment_id>/tutorial/move/", tutorials.move, name="session_tutorial_move"),
    path("play/<int:assignment_id>/tutorial/poll/", tutorials.poll, name="session_tutorial_poll"),
    path("play/<int:assignment_id>/arrive/", home.arrive, name="arrive"),
    path("play/<int:assignment_id>/", table.table, name="table"),
    path("play/<int:assignment_id>/move/", table.move, name="move"),
    path("", include("classroom.play.sums.urls")),
    path("", include("classroom.play.pad.urls")),
    path("", include("classroom.play.trial.urls")),
]
