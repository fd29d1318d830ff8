from dataclasses import dataclass
from urllib.parse import urlencode

from django.http import HttpRequest
from django.urls import reverse

from classroom.people import languages
from classroom.people.links import local_path, public_link


@dataclass(frozen=True)
class Trip:
    """What is remembered while someone is away at the provider."""

    for_child: bool = False
    language: str = ""
    destination: str = ""

    @classmethod
    def asked_for(cls, request: HttpRequest, *, for_child: bool) -> "Trip":
        destination = "" if for_child else local_path(request.GET.get("next", ""))
        return cls(for_child, languages.asked_for(request), destination)

    def start(self, request: HttpRequest, slug: str) -> str:
        """At the public address, whose cookies are the ones that the way back will bring."""
        name = "single_sign_on:join" if self.for_child else "single_sign_on:login"
        asked = {"language": self.language, "next": self.destination}
        query = urlencode({name: value for name, value in asked.items() if value})
        return public_link(request, reverse(name, args=[slug])) + (f"?{query}" if query else "")
