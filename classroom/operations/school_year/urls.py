from django.urls import include, path

from classroom.operations.school_year.views import archiving, moving

one_class = [
    path("archive/", archiving.archive, name="archive_class"),
    path("archived/", archiving.archived_class, name="archived_class"),
    path("bring-back/", archiving.bring_back, name="bring_back_class"),
    path("children/<int:student_id>/move/", moving.move_child, name="move_child"),
]

urlpatterns = [
    path("classes/<int:class_id>/", include(one_class)),
]
