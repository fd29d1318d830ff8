from django.urls import path

from classroom.rosters import views

app_name = "rosters"

urlpatterns = [
    path("imports/new/", views.upload, name="upload"),
    path("classes/<int:class_id>/import/", views.upload_to_class, name="upload_to_class"),
    path("imports/<int:import_id>/", views.one_import, name="import"),
    path("imports/<int:import_id>/cancel/", views.cancel, name="cancel"),
]
