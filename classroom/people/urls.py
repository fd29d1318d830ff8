from django.urls import URLPattern, URLResolver, include, path

from classroom.people.views import (
    accounts,
    badge,
    cards,
    children,
    classes,
    door,
    friends,
    join,
    preferences,
    presence,
    schools,
    staff,
)

app_name = "people"

one_child = [
    path("", children.child, name="child"),
    path("card/", cards.cards, name="card"),
    path("replace-badge/", cards.revoke_badge, name="revoke_badge"),
    path("preferences/", children.set_preferences, name="child_preferences"),
    path("reset-pictures/", children.reset_pictures, name="reset_pictures"),
    path("take-out/", children.take_out, name="take_out"),
    path("put-back/", children.put_back, name="put_back"),
    path("unlock/", children.unlock_child, name="unlock_child"),
]

one_class: list[URLPattern | URLResolver] = [
    path("children/", children.class_children, name="class"),
    path("children/add/", children.add_existing, name="add_existing"),
    path("children/cards/", cards.cards, name="cards"),
    path("children/asking/", door.asking, name="asking"),
    path("children/asking/<int:ask_id>/", door.let_in, name="let_in"),
    path("children/unlock/", children.unlock_class, name="unlock_class"),
    path("children/<int:student_id>/", include(one_child)),
    path("settings/", classes.class_settings, name="class_settings"),
    path("code/", cards.change_code, name="change_code"),
    path("teachers/add/", classes.add_teacher, name="add_teacher"),
    path("teachers/<int:teacher_id>/remove/", classes.remove_teacher, name="remove_teacher"),
]

urlpatterns = [
    path("", accounts.home, name="home"),
    path("login/", accounts.login, name="login"),
    path("logout/", accounts.logout, name="logout"),
    path("setup/<slug:token>/", accounts.setup, name="setup"),
    path("password/", accounts.change_password, name="change_password"),
    path("password/<slug:token>/", accounts.choose_password, name="choose_password"),
    path("language/", preferences.set_language, name="set_language"),
    path("join/", join.join, name="join"),
    path("join/code/", join.code, name="join_code"),
    path("join/names/", join.names, name="join_names"),
    path("join/<int:student_id>/", join.pictures, name="join_pictures"),
    path("join/time-left/", presence.time_left, name="time_left"),
    path("join/answer/", door.answer, name="ask_answer"),
    path("badge/", badge.badge, name="badge"),
    path("friends/", friends.who_is_here, name="company"),
    path("friends/add/", friends.add_friend, name="add_friend"),
    path("friends/add/<int:student_id>/", friends.friend_pictures, name="friend_pictures"),
    path("friends/<int:student_id>/leave/", friends.remove_friend, name="remove_friend"),
    path("classes/", classes.class_list, name="classes"),
    path("classes/new/", classes.new_class, name="new_class"),
    path("classes/<int:class_id>/", include(one_class)),
    path("staff/", staff.staff_list, name="staff"),
    path("staff/new/", staff.new_staff, name="new_staff"),
    path("staff/<int:user_id>/link/", staff.password_link, name="password_link"),
    path("staff/<int:user_id>/deactivate/", staff.deactivate, name="deactivate"),
    path("staff/<int:user_id>/reactivate/", staff.reactivate, name="reactivate"),
    path("schools/", schools.school_list, name="schools"),
    path("schools/new/", schools.new_school, name="new_school"),
    path("schools/<int:school_id>/", schools.change_school, name="school"),
]
