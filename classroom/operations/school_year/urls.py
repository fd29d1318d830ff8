from django.urls import include, path

from classroom.operations.school_year.views import archiving, merging, moving, rollover

one_class = [
    path("archive/", archiving.archive, name="archive_class"),
    path("archived/", archiving.archived_class, name="archived_class"),
    path("bring-back/", archiving.bring_back, name="bring_back_class"),
    path("roll-over/", rollover.one_class, name="roll_over_class"),
    path("children/duplicates/", merging.in_class, name="class_duplicates"),
    path("children/<int:student_id>/move/", moving.move_child, name="move_child"),
]

urlpatterns = [
    path("classes/<int:class_id>/", include(one_class)),
    path("children/<int:student_id>/merge/", merging.find_other, name="find_duplicate"),
    path("children/<int:student_id>/merge/<int:other_id>/", merging.compare, name="merge"),
    path("schools/<int:school_id>/duplicates/", merging.in_school, name="school_duplicates"),
    path("schools/<int:school_id>/roll-over/", rollover.whole_school, name="roll_over_school"),
]
