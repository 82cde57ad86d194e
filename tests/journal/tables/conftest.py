import pytest

from tests.journal.tables.pages import Pages


@pytest.fixture
def pages(maud):
    return Pages(maud)
