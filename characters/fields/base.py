"""What every kind of field provides."""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from typing import Any, Generic, Protocol, Self, TypeVar, overload

from django import forms

T = TypeVar("T")


class HasValues(Protocol):
    @property
    def values(self) -> dict[str, Any]: ...


class Field(Generic[T]):
    """One value that the ledger follows: on a sheet, or in a column of a tracked thing.

    Declared in the body of a `Sheet`, it takes the attribute's name as its key, and reads and
    writes the character's `values`.
    """

    def __init__(
        self,
        label: str,
        default: T,
        *,
        key: str = "",
        value_type: Any = Any,
        called: str = "",
        silent: bool = False,
        in_history: bool = False,
        optional: bool = False,
    ) -> None:
        self.key = key
        self.label = label
        self.default = default
        self.value_type = value_type  # What an archive may hold, as a type for pydantic.
        self.change_type = value_type  # And what either side of a change may hold.
        self.called = called or label  # Its name in the middle of a sentence.
        self.silent = silent  # Bookkeeping, whose changes no entry mentions.
        self.in_history = in_history  # Its changes are listed on the character's page.
        self.optional = optional  # An archive may leave it out, and it then has its default.

    def __set_name__(self, owner: type, name: str) -> None:
        self.key = name

    @overload
    def __get__(self, sheet: None, owner: type) -> Self: ...
    @overload
    def __get__(self, sheet: HasValues, owner: type) -> T: ...
    def __get__(self, sheet: HasValues | None, owner: type) -> Self | T:
        if sheet is None:
            return self
        values = sheet.values
        value: T = values[self.key] if self.key in values else self.fresh()
        return value

    def __set__(self, sheet: HasValues, value: T) -> None:
        sheet.values[self.key] = value

    def fresh(self) -> T:
        return deepcopy(self.default)

    def change(self, before: T, after: T) -> tuple[Any, Any]:
        """The two sides that an entry stores. A large value may keep only the part that differs."""
        return before, after

    def restored(self, now: T, side: Any) -> T:
        """Its value once undo or redo has applied one of those sides."""
        value: T = side
        return value

    def describe(self, before: T, after: T) -> Iterable[str]:
        """A change in words: “endurance 3 → 2”."""
        return [f"{self.called} {self.show(before)} → {self.show(after)}"]

    def describe_result(self, before: T, after: T) -> Iterable[str]:
        """Only where a change left it, for notations that keep no history: “Endurance 2”."""
        return ()

    def show(self, value: T) -> str:
        return str(value)

    def reverse(self, now: T, before: T, after: T) -> T:
        """Its value with an old change taken back, and any later ones left in force."""
        return before if now == after else now

    def inputs(self, value: T, *, is_player: bool) -> dict[str, forms.Field]:
        """The form fields that edit it, by name, each with its initial value."""
        return {}

    def edited(self, value: T, changed: Mapping[str, Any]) -> T:
        """Its value once the inputs that were `changed` are applied."""
        new: T = changed.get(self.key, value)
        return new
