import shutil

import pytest
from django.test import Client

from benchmarks.server import Installation
from tests.solorpg.players import add_player


@pytest.fixture(scope="session")
def first_evening():
    with Installation() as made:
        made.demo()
        yield made.data


@pytest.fixture
def empty():
    """A real installation on SQLite that has never been run."""
    with Installation() as made:
        yield made


@pytest.fixture
def installation(first_evening):
    """A real installation on SQLite, whose campaign 1 is the example."""
    with Installation() as made:
        shutil.copytree(first_evening, made.data)
        yield made


@pytest.fixture
def ada(player, client):
    """The first account, signed in on `client`."""
    account = add_player("Ada")
    client.force_login(account)
    return account


@pytest.fixture
def visitor():
    return Client()
