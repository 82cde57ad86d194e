"""Building blocks for the files that players bring: packs and archives."""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, StringConstraints

from rolls.names import MAX_NAME
from rolls.refusal import Refusal

T = TypeVar("T")

MAX_TEXT = 100_000
# No database stores a NUL in text.
_NO_NUL = r"^[^\x00]*$"

Text = Annotated[str, StringConstraints(max_length=MAX_TEXT, pattern=_NO_NUL)]
Phrase = Annotated[str, StringConstraints(max_length=MAX_NAME, pattern=_NO_NUL)]
Name = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_NAME, pattern=_NO_NUL),
]


class Schema(BaseModel):
    """A misspelt key is an error, never silently dropped."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


def accepted_by(read: Callable[[Any], object]) -> AfterValidator:
    """Let one of the engine's own readers judge a value, so that the rule stands once."""

    def validate(value: T) -> T:
        try:
            read(value)
        except Refusal as refusal:
            raise ValueError(str(refusal)) from None
        return value

    return AfterValidator(validate)


def one_of(*choices: object) -> AfterValidator:
    def validate(value: T) -> T:
        if value not in choices:
            raise ValueError(f"Use one of: {', '.join(str(c) for c in choices if c != '')}.")
        return value

    return AfterValidator(validate)
