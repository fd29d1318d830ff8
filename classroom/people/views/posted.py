from django.http import HttpRequest, QueryDict


def posted(request: HttpRequest) -> QueryDict | None:
    """A form's data. Unlike `request.POST or None`, an empty POST is still shown its errors."""
    return request.POST if request.method == "POST" else None
