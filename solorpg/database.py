"""What can be learnt about the database without changing it."""

import pkgutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.db import connection

from solorpg import locks

Migrations = set[tuple[str, str]]
_APPLIED = "SELECT app, name FROM django_migrations"


class Damaged(Exception):
    """The file is not a sound SQLite database."""


def database_file() -> Path | None:
    """None on PostgreSQL."""
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


def lock_file(name: str) -> Path:
    return Path(settings.DATA_DIR, f"{name}.lock")


@cache
def mark_in_use() -> sqlite3.Connection:
    """Until this process ends, the database cannot be restored from under it."""
    return locks.share(lock_file("in-use"))


@contextmanager
def reading(file: Path) -> Iterator[sqlite3.Connection]:
    try:
        uri = f"{file.absolute().as_uri()}?mode=ro"
        with closing(sqlite3.connect(uri, uri=True, timeout=30)) as database:
            yield database
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise Damaged(str(error)) from error
        raise


def known_migrations() -> Migrations:
    """From the files' names alone: loading them would slow every start."""
    return {
        (app.label, module.name)
        for app in apps.get_app_configs()
        for module in pkgutil.iter_modules([str(Path(app.path, "migrations"))])
    }


def migrations_in(file: Path) -> Migrations:
    with reading(file) as database:
        tables = database.execute("SELECT name FROM sqlite_master").fetchall()
        return set(database.execute(_APPLIED)) if ("django_migrations",) in tables else set()


def applied_migrations() -> Migrations:
    if file := database_file():
        return migrations_in(file) if file.exists() else set()
    if "django_migrations" not in connection.introspection.table_names():
        return set()
    with connection.cursor() as cursor:
        cursor.execute(_APPLIED)
        return set(cursor.fetchall())
