from django.urls import path

from classroom.single_sign_on.views import managing, signing_in

app_name = "single_sign_on"

urlpatterns = [
    path("sso/<slug:slug>/login/", signing_in.start, {"for_child": False}, name="login"),
    path("sso/<slug:slug>/join/", signing_in.start, {"for_child": True}, name="join"),
    path("sso/<slug:slug>/callback/", signing_in.callback, name="callback"),
    path("sso/links/", managing.link_list, name="links"),
    path("sso/links/<int:link_id>/undo/", managing.unlink, name="unlink"),
    path(
        "classes/<int:class_id>/children/<int:student_id>/email/",
        managing.child_email,
        name="child_email",
    ),
]
