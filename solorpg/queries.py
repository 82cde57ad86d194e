"""Queries that play makes at every action. Building one takes the ORM longer than running it."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import BigIntegerField, Model, QuerySet

M = TypeVar("M", bound=Model)
P = ParamSpec("P")

# A query is built with this number, and the next ones, standing for what it is given later.
_FIRST_BLANK = 2_000_000_000
_LENGTHS = (1, 4, 8, 16, 32, 64, 128)

Given = list[int | str]


def prepared(build: Callable[P, QuerySet[M]]) -> Callable[P, list[M]]:
    """A decorator. The query is built once, and run afresh at every call.

    So `build` must go by its arguments alone, and they should be ids and not models. Whole numbers
    and texts among the positional ones are filled in at each call, so it may only compare columns
    with them. A tuple of them is for an “in”. It is built again for any other argument that
    differs, such as one given by keyword. Its query selects columns of one model, its key among
    them.
    """
    query_for = _built_once(build)

    @wraps(build)
    def run(*args: P.args, **kwargs: P.kwargs) -> list[M]:
        given: Given = []
        blanks = tuple([_with_blanks(each, given) for each in args])
        return query_for(blanks, len(given), **kwargs).models(given)

    return run


def prepared_rows(build: Callable[P, QuerySet[Any, Any]]) -> Callable[P, list[tuple[Any, ...]]]:
    """The same, for a `values_list`."""
    query_for = _built_once(build)

    @wraps(build)
    def run(*args: P.args, **kwargs: P.kwargs) -> list[tuple[Any, ...]]:
        given: Given = []
        blanks = tuple([_with_blanks(each, given) for each in args])
        return list(map(tuple, query_for(blanks, len(given), **kwargs).rows(given)))

    return run


def _with_blanks(argument: Any, given: Given) -> Any:
    """The argument with a blank for each whole number and text in it. Those join `given`."""
    if type(argument) is tuple:
        return tuple([_with_blanks(each, given) for each in _padded(argument)])
    blank = _FIRST_BLANK + len(given)
    if type(argument) is int:
        given.append(min(argument, BigIntegerField.MAX_BIGINT))  # No row has a larger one.
        return blank
    if type(argument) is str:
        given.append(argument)
        return str(blank)
    return argument


def _padded(values: tuple[Any, ...]) -> tuple[Any, ...]:
    """Each length needs a query of its own, so the last value is repeated up to a round one."""
    length = next((each for each in _LENGTHS if each >= len(values)), len(values))
    return values + values[-1:] * (length - len(values))


class _Query:
    """All that the ORM works out before it runs a query: the SQL, and how to read each column."""

    def __init__(self, found: QuerySet[Any, Any], blanks: int) -> None:
        self.model = found.model
        self.compiler: Any = found.query.get_compiler(DEFAULT_DB_ALIAS)
        try:
            self.sql, self.values = self.compiler.as_sql()
        except EmptyResultSet:  # It can match nothing, as with “in” and an empty list.
            self.sql, self.values = "", ()
        places = {str(_FIRST_BLANK + place): place for place in range(blanks)}
        # For each value in the statement, where in `given` its replacement is, if it is a blank.
        self.places = [places.get(str(value)) for value in self.values]
        if self.sql and not set(self.places).issuperset(places.values()):
            raise TypeError("What is not looked for in a filter must be given by keyword.")
        self.columns = [column for column, _, _ in self.compiler.select]
        self.converters = self.compiler.get_converters(self.columns)

    def rows(self, given: Given) -> list[Sequence[Any]]:
        if not self.sql:
            return []
        pairs = zip(self.values, self.places, strict=True)
        values = [value if place is None else given[place] for value, place in pairs]
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(self.sql, values)
            rows = cursor.fetchall()
        return list(
            self.compiler.apply_converters(rows, self.converters) if self.converters else rows
        )

    def models(self, given: Given) -> list[Any]:
        names = [column.target.attname for column in self.columns]
        return [self.model.from_db(DEFAULT_DB_ALIAS, names, row) for row in self.rows(given)]


def _built_once(build: Callable[..., QuerySet[Any, Any]]) -> Callable[..., _Query]:
    @lru_cache(maxsize=1024)
    def query_for(args: tuple[Hashable, ...], blanks: int, **kwargs: Hashable) -> _Query:
        return _Query(build(*args, **kwargs), blanks)

    return query_for


def first(found: list[M]) -> M | None:
    return found[0] if found else None
