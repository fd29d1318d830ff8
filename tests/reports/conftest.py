import pytest
from django.urls import reverse

from tests.reports.pages import read


@pytest.fixture
def report(client, teacher):
    """Opens a report, as the class's teacher unless told otherwise."""

    def open_report(name, *about, user=teacher, **query):
        client.force_login(user)
        return read(client.get(reverse(f"reports:{name}", args=[it.pk for it in about]), query))

    return open_report
