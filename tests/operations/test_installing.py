"""Tallyhand works away from the checkout."""

import re

from tests.servers import CHECKOUT, Server
from tests.web import fetch

HTMX = "/static/django_htmx/htmx-2.min.js"


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.name[0] != ".")
    return {path.relative_to(folder).as_posix() for path in paths}


def package_of(executable):
    [package] = executable.parent.parent.glob("lib/*/site-packages/classroom")
    return package


def test_every_template_and_asset_is_installed(installed_tallyhand):
    for name in ("templates", "static"):
        assert (
            files_in(package_of(installed_tallyhand) / name) == files_in(CHECKOUT / name) != set()
        )


def test_it_serves_pages_and_assets(installed_tallyhand, tmp_path):
    with Server(tmp_path, executable=installed_tallyhand) as server:
        health = fetch(server, "/healthz")
        page = fetch(server, "/join/")
        linked = set(re.findall(r'"(/static/[^"#]+)', page.body.decode()))
        ours = {f"/static/{name}" for name in files_in(package_of(installed_tallyhand) / "static")}
        statuses = {path: fetch(server, path).status for path in linked | ours | {HTMX}}

    assert (health.status, page.status) == (200, 200)
    assert any(path.endswith(".css") for path in linked)
    assert statuses == dict.fromkeys(statuses, 200)
    assert "Traceback" not in server.output
