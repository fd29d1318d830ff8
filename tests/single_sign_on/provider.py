"""A real OpenID Connect provider on this computer."""

import threading
from contextlib import contextmanager
from unittest import mock

import jinja2
import oidc_provider_mock
import requests
from werkzeug.serving import make_server


class LocalProvider:
    def __init__(self, app, port):
        self.app = app
        self.issuer = f"http://127.0.0.1:{port}"

    def add(self, subject, **claims):
        requests.put(f"{self.issuer}/users/{subject}", json=claims, timeout=60).raise_for_status()

    def answer(self, address, **form):
        """Fill in its sign-in page, and return where it sends the browser."""
        response = requests.post(address, data=form, allow_redirects=False, timeout=60)
        assert response.is_redirect, response.text
        return response.headers["Location"]


@contextmanager
def local_provider():
    app = oidc_provider_mock.app(require_nonce=True)
    # Its own frame fetches a style sheet from another site.
    frame = "<!DOCTYPE html><title>Provider</title>{% block content %}{% endblock %}"
    app.jinja_loader = jinja2.ChoiceLoader(
        [jinja2.DictLoader({"_base.html": frame}), app.jinja_loader]
    )
    server = make_server("127.0.0.1", 0, app, threaded=True)
    thread = threading.Thread(target=server.serve_forever, args=[0.05])
    thread.start()
    try:
        with mock.patch.dict("os.environ", no_proxy="127.0.0.1", AUTHLIB_INSECURE_TRANSPORT="1"):
            yield LocalProvider(app, server.server_port)
    finally:
        server.shutdown()
        thread.join()
        server.server_close()
