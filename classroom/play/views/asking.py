"""The server's side of `asking.js`, by which a table's page with no socket keeps up to date."""

from collections.abc import Iterable

from django.http import HttpRequest, HttpResponse

from classroom.play.screens import regions


def changes_since(request: HttpRequest, drawn: Iterable[regions.Region]) -> HttpResponse:
    """Those regions whose digests differ from the page's."""
    changed = [region for region in drawn if request.GET.get(region.name) != region.digest]
    return HttpResponse(regions.as_swaps(changed), status=200 if changed else 204)
