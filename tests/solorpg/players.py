"""Making accounts and reading failures, as someone at the terminal would."""

import io
import sqlite3
from contextlib import closing
from unittest.mock import patch

from django.contrib.auth.models import User
from django.core.management import call_command

from benchmarks.server import PASSWORD


def add_player(name, password=PASSWORD):
    with patch("sys.stdin", io.StringIO(f"{password}\n")):
        call_command("add_player", name, "--password-stdin", stdout=io.StringIO())
    return User.objects.get(username=name)


def refusal(installation, *arguments):
    """The one line with which a command fails."""
    done = installation.attempt(*arguments)
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    return line


def sql(file, statement):
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        return database.execute(statement).fetchall()
