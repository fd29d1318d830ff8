from django.urls import path
from django.views.generic import RedirectView

urlpatterns = [
    path("play/<int:assignment_id>/pad/", RedirectView.as_view(url="/"), name="pad"),
    path(
        "sessions/<int:assignment_id>/pad/", RedirectView.as_view(url="/"), name="pad_for_teacher"
    ),
]
