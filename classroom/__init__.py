"""Stores and shows games and assessment. The only package that imports Django."""

# Loaded with Django, so that every @shared_task is sent through this app's broker.
from classroom.celery import app as celery_app

__all__ = ["celery_app"]
