from django.urls import include, path

urlpatterns = [
    path("", include("classroom.people.urls")),
    path("", include("classroom.single_sign_on.urls")),
    path("", include("classroom.rosters.urls")),
    path("", include("classroom.assignments.urls")),
    path("", include("classroom.play.urls")),
    path("", include("classroom.hosting.urls")),
    path("", include("classroom.reports.urls")),
    path("", include("classroom.operations.urls")),
]
