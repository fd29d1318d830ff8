"""Keeps tokens and names out of the log."""

import logging
import re

from django.http import HttpRequest

# PostgreSQL quotes the offending row here, and that row may be a child's.
ROW_DETAIL = re.compile(r"^DETAIL: .*$", re.MULTILINE)


class RouteInsteadOfPath(logging.Filter):
    """Names a failed request by its URL pattern, since its path may hold a token or class code."""

    def filter(self, record: logging.LogRecord) -> bool:
        request = getattr(record, "request", None)
        if isinstance(request, HttpRequest) and isinstance(record.args, tuple):
            match = request.resolver_match
            route = f"/{match.route}" if match else "(no route)"
            # Django escapes the path before it logs it.
            paths = (request.path, request.path.encode("unicode_escape").decode("ascii"))
            record.args = tuple(route if part in paths else part for part in record.args)
        return True


class WithoutRowDetail(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return ROW_DETAIL.sub("DETAIL: (withheld)", super().format(record))
