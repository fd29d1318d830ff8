"""The demo shares nothing with a real install."""

import pytest

from tests.servers import Server, free_port
from tests.web import fetch


@pytest.mark.slow
def test_the_demo_ignores_real_services_and_leaves_real_data_alone(tmp_path):
    real = {
        "DATABASE_URL": f"postgres://127.0.0.1:{free_port()}/real",
        "CELERY_BROKER_URL": f"redis://127.0.0.1:{free_port()}/0",
        "TALLYHAND_PUBLIC_URL": "https://real.school.test",
    }

    with Server(tmp_path, "--demo", env=real) as server:
        page = fetch(server, "/login/")
        email_backend = server.shell(
            "from django.conf import settings; print(settings.EMAIL_BACKEND)"
        )

    assert b"simulated" in page.body
    assert list(page.cookies) == ["demo_csrftoken"]
    assert "real.school.test" not in server.output
    assert "one-time link" not in server.output
    assert "dummy" in email_backend
    assert [path.name for path in server.data_dir.iterdir()] == ["demo"]
    assert {"secret.key", "pictures.key", "tallyhand.sqlite3", "queue.sqlite3"} <= {
        path.name for path in (server.data_dir / "demo").iterdir()
    }


def test_a_real_install_is_not_labelled_as_simulated(client, db):
    assert b"simulated" not in client.get("/login/").content
