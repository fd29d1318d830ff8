"""Serves static files under ASGI, compressed without a build step."""

import functools
import gzip

from django.http import HttpRequest, HttpResponse
from django.middleware.gzip import re_accepts_gzip
from django.utils.cache import patch_vary_headers
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.responders import StaticFile

TEXT_FILES = (".css", ".js", ".svg")


class AssetMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    """Sends each file whole. Under ASGI, Django buffers WhiteNoise's stream anyway, and warns."""

    @staticmethod
    def serve(static_file: StaticFile, request: HttpRequest) -> HttpResponse:
        asked = request.META.copy()
        if "HTTP_IF_NONE_MATCH" in asked:  # WhiteNoise knows only its own, strong, form
            asked["HTTP_IF_NONE_MATCH"] = asked["HTTP_IF_NONE_MATCH"].removeprefix("W/")
        found = static_file.get_response(request.method, asked)
        response = HttpResponse(status=int(found.status))
        del response["Content-Type"]
        for name, value in found.headers:
            response[name] = value
        if found.file:
            try:
                response.content = found.file.read()
            finally:
                found.file.close()
        if request.path.endswith(TEXT_FILES):
            _compress(request, response)
        if found.file:
            # WhiteNoise measured the file at start-up, and an upgrade may have changed it since.
            response["Content-Length"] = len(response.content)
        return response


def _compress(request: HttpRequest, response: HttpResponse) -> None:
    patch_vary_headers(response, ["Accept-Encoding"])
    if not re_accepts_gzip.search(request.headers.get("Accept-Encoding", "")):
        return
    if "ETag" in response:
        response["ETag"] = f"W/{response['ETag']}"
    if response.status_code == 200 and response.content:
        response.content = _gzipped(response.content)
        response["Content-Encoding"] = "gzip"


@functools.lru_cache(maxsize=256)
def _gzipped(content: bytes) -> bytes:
    return gzip.compress(content, mtime=0)
