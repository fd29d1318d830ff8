import logging
import sys

from django.db import IntegrityError

from classroom.logs import WithoutRowDetail


def test_the_row_that_postgresql_quotes_is_withheld():
    try:
        raise IntegrityError("null value in column\nDETAIL:  Failing row contains (7, Ana, Ruiz).")
    except IntegrityError:
        record = logging.makeLogRecord({"msg": "Failed", "exc_info": sys.exc_info()})

    last_lines = WithoutRowDetail().format(record).splitlines()[-2:]

    assert last_lines == [
        "django.db.utils.IntegrityError: null value in column",
        "DETAIL: (withheld)",
    ]
