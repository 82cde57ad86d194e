"""Reading the database as it stood at one moment, while play goes on."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

# Not `atomic`: on SQLite that takes the write lock, and on PostgreSQL it sees later commits.
_BEGIN = {
    "sqlite": "BEGIN DEFERRED",
    "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
}


@contextmanager
def snapshot() -> Iterator[None]:
    """For reading only. Within a caller's own transaction, that one decides what is seen."""
    if connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute(_BEGIN[connection.vendor])
        try:
            yield
        finally:
            cursor.execute("COMMIT")
