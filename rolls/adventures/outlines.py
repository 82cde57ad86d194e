"""An adventure's outline, as a pack writes it."""

import re
from collections.abc import Callable, Iterator
from math import ceil
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from rolls import traits
from rolls.choosing import Tone
from rolls.foes import KindKey, TrickKey
from rolls.names import either, in_a_sentence
from rolls.schema import Name, OrText, Schema, Section, Words, one_of
from rolls.sites.themes import Prize
from rolls.skills import SkillKey

MOST_STAGES = 5
MOST_BEATS = 6
CLOCK_SIZES = range(4, 13)
PLACES = ("town", "far", "site")  # Where it begins, another town, and its site.
# What any outline's words may hold in braces, besides the roles of its own cast.
SLOTS = (*PLACES, "prize", "patron", "opponent", "friend")
HOOK_SLOTS = ("town", "friend", "last")  # A hook is told before its adventure has a cast.
SUSPECT = "suspect_"  # With a letter, the role of each suspect in an adventure's case.
# An adventure in play keeps its cast beside these, so none of them can be a role.
_RESERVED = (*PLACES, "prize", "last", "case", "thread", "next_thread", "go_between")

_SLOT = re.compile(r"\{([^{}]*)\}")
_STARTS_A_SENTENCE = re.compile(r'(?:^|[.!?:]["”]? )["“]?$')
Role = Annotated[str, Field(pattern=r"^[a-z_]{1,20}$")]


class Fighting(Schema):
    kind: KindKey = ""
    trick: TrickKey = ""
    traits: tuple[Name, ...] = Field(default=(), max_length=6)


class Henchman(Fighting):
    """One of the opposition's, who is in the way as a stage begins."""

    name: Name
    text: Words


class Member(Schema):
    """One of the cast. Of the names, one is chosen."""

    names: tuple[Name, ...] = Field(min_length=1, max_length=50)
    concept: Name
    foe: Fighting | None = None  # Without it, a showdown with them never comes to blows.
    is_enemy: bool = False  # The opponent is, in any case.


class Beat(Schema):
    """One check, with a choice of ways to try it."""

    text: Words
    ways: dict[SkillKey, Name] = Field(min_length=1)
    success: Words
    failure: Words
    lead: Name | None = None  # What a success gains, to spend in the showdown.


class Stage(Schema):
    kind: Literal["town", "journey", "site", "parley", "showdown", "case"]
    name: Name  # A word, for the track of stages.
    call: Name = "Go on"  # The button that begins it.
    text: Words | None = None
    at: Annotated[str, one_of(*PLACES)] = "town"  # A site's stage is always at the site.
    who: Role | None = None
    company: tuple[Role, ...] = Field(default=(), max_length=6)
    beats: tuple[Beat, ...] = Field(default=(), max_length=MOST_BEATS)
    henchman: Henchman | None = None
    # These four are for a showdown.
    foe: Fighting | None = None  # For one who is not in the cast, such as a case's culprit.
    favours: Literal["words", "blows"] = "words"
    beaten: Words | None = None  # What follows a fight that is won.
    fate: Literal["alive", "gone", "dead"] = "alive"  # Of the one who is faced, if they lose.

    @property
    def place(self) -> str:
        return "site" if self.kind == "site" else self.at

    @property
    def is_for_the_prize(self) -> bool:
        """The site itself, or the way there."""
        return self.kind in ("journey", "site") and self.place == "site"

    @model_validator(mode="after")
    def _has_what_it_needs(self) -> Self:
        if self.kind in ("town", "parley", "showdown") and not self.beats:
            raise ValueError(f"A {self.kind} stage needs beats.")
        if self.kind == "showdown" and not self.who:
            raise ValueError("A showdown needs a “who”.")
        return self


class Act(Schema):
    """What the opposition does as its clock fills."""

    text: Words
    does: Literal["", "take_friend"] = ""


class Twist(Schema):
    sign: Words  # Told as the last stage but one begins.
    reveal: Words  # Told as the last begins.
    unmasks: Role | None = None  # The real opponent.


class Outline(Section):
    heading, called = "adventure", "Adventure"

    tone: Tone = "plain"
    goal: Name
    hook: Words | None = None  # How the adventure before it leads here.
    question: Name | None = None  # The thread that the hook opens.
    opening: tuple[Words, ...] = Field(min_length=1, max_length=5)
    suits: dict[Annotated[str, one_of(*traits.CATEGORIES)], Name] = {}  # Traits for a new hero,
    skills: tuple[SkillKey, ...] = Field(default=(), max_length=3)  # and skills, the best first.
    cast: dict[Role, Member] = Field(default={}, max_length=12)
    theme: Name | None = None
    case: Name | None = None
    prize: Prize | None = None
    traces: tuple[Words, ...] = Field(default=(), max_length=3)  # Found in the site's rooms.
    keepsake: Name | None = None  # The reward, under a game that has no prices.
    clock: int = Field(default=8, ge=CLOCK_SIZES[0], le=CLOCK_SIZES[-1])
    acts: tuple[OrText[Act], ...] = Field(default=(), max_length=3)
    twist: Twist | None = None
    won: Words
    lost: Words
    stage: tuple[Stage, ...] = Field(min_length=1, max_length=MOST_STAGES)
    arc: int = Field(default=0, ge=0, le=100)  # Its place among those that lead back to one enemy.
    is_finale: bool = False
    is_open: bool = False  # It takes any goal and opponent.

    def act_at(self, filled: int) -> Act | None:
        """They are spread evenly over the clock."""
        for place, act in enumerate(self.acts, 1):
            if filled == ceil(self.clock * place / (len(self.acts) + 1)):
                return act
        return None

    @model_validator(mode="after")
    def _parts_agree(self) -> Self:
        roles = {*self.cast, "patron", "opponent", "friend"}
        named = [role for stage in self.stage for role in (stage.who, *stage.company) if role]
        if self.twist and self.twist.unmasks:
            named.append(self.twist.unmasks)
        for role in named:
            if role not in roles:
                raise ValueError(f"“{role}” is not in its cast. Use {either(sorted(roles))}.")
        for role in self.cast:
            if role in _RESERVED or role.startswith(SUSPECT):
                raise ValueError(f"“{role}” cannot be a role in its cast. Choose another word.")
        if not self.prize and any(stage.kind == "site" for stage in self.stage):
            raise ValueError("It has a site, and so needs a prize.")
        slots = {*SLOTS, *self.cast} - (set() if self.prize else {"prize"})
        _refuse_other_slots(self.hook or "", set(HOOK_SLOTS))
        for text in _texts_in(self.model_dump(exclude={"hook"})):
            _refuse_other_slots(text, slots)
        return self


def _texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | tuple):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _texts_in(inner)


def _refuse_other_slots(text: str, slots: set[str]) -> None:
    for slot in _SLOT.findall(text):
        if slot not in slots:
            known = ", ".join(f"{{{each}}}" for each in sorted(slots))
            raise ValueError(f"{{{slot}}} stands for nothing there. Use one of {known}.")


def filled_in(text: str, name_for: Callable[[str], str]) -> str:
    """Within a sentence, “The Reeve” is “the Reeve”."""

    def name(slot: re.Match[str]) -> str:
        words = name_for(slot[1])
        if _STARTS_A_SENTENCE.search(text[: slot.start()]):
            return words[:1].upper() + words[1:]
        return in_a_sentence(words)

    return _SLOT.sub(name, text)
