import os

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "classroom.settings")
pages = get_asgi_application()

from classroom.play.routing import sockets, with_long_polls  # noqa: E402 (needs Django set up)

application = ProtocolTypeRouter({"http": with_long_polls(pages), "websocket": sockets})
