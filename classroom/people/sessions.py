"""Sessions that several requests and sockets can change at once.

Django saves a session whole, so recording a move would undo a friend's joining or leaving in the
same moment. This store saves only the keys that it changed.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.models import Session
from django.db import transaction


class SessionStore(db.SessionStore):
    def __init__(self, session_key: str | None = None) -> None:
        super().__init__(session_key)
        self._as_read: dict[str, Any] = {}

    def load(self) -> dict[str, Any]:
        data = super().load()
        self._as_read = deepcopy(data)
        return data

    def save(self, must_create: bool = False) -> None:
        if must_create or self.session_key is None:
            self._write(must_create)
        else:
            with self.locked():
                pass

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Catch up with others' changes, hold them off during the block, and then save.

        Raises `UpdateError` if the session has been signed out since it was read.
        """
        ours = dict(self.items())
        with transaction.atomic():
            row = Session.objects.select_for_update().filter(pk=self.session_key).first()
            if row is None:
                raise UpdateError
            latest = self.decode(row.session_data)
            for key in ours.keys() | self._as_read.keys():
                if key not in ours:
                    latest.pop(key, None)
                elif key not in self._as_read or ours[key] != self._as_read[key]:
                    latest[key] = ours[key]
            self._session_cache = latest
            yield
            self._write()

    def _write(self, must_create: bool = False) -> None:
        super().save(must_create)
        self._as_read = deepcopy(dict(self.items()))
