"""Locks between processes. SQLite's work on every system, and end with their process."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path


class Taken(Exception):
    """Another process has the lock."""


def share(file: Path) -> sqlite3.Connection:
    """Keep anyone from having it alone, for as long as the result is kept open."""
    return _locked(file, "BEGIN", wait=60)


@contextmanager
def alone(file: Path, *, wait: float = 0) -> Iterator[None]:
    with closing(_locked(file, "BEGIN EXCLUSIVE", wait)):
        yield


def _locked(file: Path, begin: str, wait: float) -> sqlite3.Connection:
    lock = sqlite3.connect(file, timeout=wait, isolation_level=None, check_same_thread=False)
    try:
        lock.execute("PRAGMA journal_mode=OFF")  # It writes nothing, so it works on a full disk.
        lock.execute(begin)
        lock.execute("SELECT * FROM sqlite_master").fetchall()
    except sqlite3.OperationalError as error:
        lock.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise Taken(f"Another solorpg is still using {file.parent}.") from None
        raise
    return lock
