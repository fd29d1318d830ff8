"""Serves static files under ASGI."""

from django.http import HttpRequest, HttpResponse
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.responders import StaticFile


class AssetMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    """Sends each file whole. Under ASGI, Django buffers WhiteNoise's stream anyway, and warns."""

    @staticmethod
    def serve(static_file: StaticFile, request: HttpRequest) -> HttpResponse:
        found = static_file.get_response(request.method, request.META)
        response = HttpResponse(status=int(found.status))
        del response["Content-Type"]
        for name, value in found.headers:
            response[name] = value
        if found.file:
            try:
                response.content = found.file.read()
            finally:
                found.file.close()
            # WhiteNoise measured the file at start-up, and an upgrade may have changed it since.
            response["Content-Length"] = len(response.content)
        return response
