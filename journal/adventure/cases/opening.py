"""Opening a case: choosing the crime, casting its suspects, and the entry that tells of it."""

from collections.abc import Collection, Iterable
from typing import Any

from django.db.models import QuerySet

from characters.figures import Figure, define_figures, figure, words
from characters.models import Character
from journal.adventure.region.atlas import any_atlas, open_atlas
from journal.adventure.telling import as_lines, as_narration
from journal.adventure.whereabouts import CASE
from journal.entries.names import free_name, is_taken
from journal.interfaces.cards import Card
from journal.interfaces.facts import Count, Facts, Who, who
from journal.interfaces.narration import (
    Narration,
    define_instructions,
    define_tellings,
)
from journal.ledger.turn import Turn
from journal.models import Case, Entry
from journal.play.actions import cast
from journal.play.memory import CampaignMemory
from rolls.cases.builtin import crimes_in
from rolls.cases.crimes import Crime
from rolls.cases.generating import count_suspects, generate
from rolls.choosing import in_tone, least_used
from rolls.dice import Dice, pick
from rolls.refusal import Refusal
from rolls.tables import rolling
from solorpg.queries import prepared_rows

define_figures(
    {
        "case_suspect": "{text}.",
        "case_rules": (
            "One of them did it. Every clue is true, and so is all that you see for yourself. "
            "What you are told may not be. Strike off whoever cannot fit a clue."
        ),
    }
)
define_tellings({"case_rules": "One of them did it."})
define_instructions("case_rules")

_TRIES_FOR_A_NAME = 20  # After those, a namesake gets a number.
_RECENT = 10  # An acquaintance is one of so many who were last seen.


class CaseOpened(Facts):
    kind = "case"

    case: Who
    seen: tuple[Figure, ...]
    suspects: tuple[Count, ...]

    def present(self, text: str) -> Card:
        lines = as_lines(text, self.seen)
        return Card("roll", self.case.name, source="place", term="A case", lines=lines)

    def narrate(self, text: str) -> Narration:
        return as_narration(text, self.seen, self.case.name)

    def subjects(self) -> Iterable[int]:
        return [self.case.number, *self.suspects]


def crimes_of(turn: Turn) -> list[Crime]:
    crimes = crimes_in(turn.library)
    if not crimes:
        raise Refusal(
            "None of this campaign's packs has a case. Turn on Fantasy, Space or Mystery in its "
            "settings."
        )
    return crimes


def fresh_crime(turn: Turn) -> Crime:
    """One of those that the campaign has seen least of."""
    crimes = in_tone(crimes_of(turn), is_grim=turn.campaign.tone == "grim")
    earlier = [name for (name,) in _crimes_used(turn.campaign.pk)]
    return pick(turn.dice.behind_the_screen(), least_used(crimes, earlier))


@prepared_rows
def _crimes_used(campaign_id: int) -> QuerySet[Case, Any]:
    return Case.objects.filter(campaign=campaign_id, exists=True).values_list("plan__crime__name")


def open_case(
    turn: Turn,
    crime: Crime | None = None,
    leave_out: Collection[int] = (),
    *,
    is_stage: bool = False,
) -> Case:
    """The caller records the entry that tells of it. `leave_out` are those above suspicion."""
    dice, crime = turn.dice.behind_the_screen(), crime or fresh_crime(turn)
    if (atlas := open_atlas(turn)) and not atlas.trip:
        atlas.move_on()  # Or a teacher would offer lessons all through the case.
    known = _acquaintance(turn, dice, crime, leave_out)
    strangers = _strangers(turn, dice, count_suspects(dice, crime) - (1 if known else 0))
    plan = generate(dice, crime, [each.name for each in strangers], known.name if known else "")

    by_name = {each.name: each for each in (*strangers, known) if each}
    suspects = []
    for suspect in plan.suspects:
        character = by_name[suspect.name]
        if character is not known:
            character.concept = crime.suspects[suspect.role].concept
            cast.add_to_cast(turn, character)
        suspects.append(suspect.model_copy(update={"number": character.number}))
    plan = plan.model_copy(update={"suspects": tuple(suspects), "is_stage": is_stage})

    case = Case(name=crime.name, plan=plan.model_dump(mode="json"))
    case.whole = plan  # It need not be read back.
    turn.campaign.whereabouts[CASE] = turn.add_under_a_free_name(case).number
    return case


def introduction(case: Case) -> list[Figure]:
    suspects = case.board().suspects
    lineup = (figure("case_suspect", text=f"{s.name}: {_as_a_phrase(s.concept)}") for s in suspects)
    return [words(case.story), *lineup, figure("case_rules")]


def record_opening(turn: Turn, case: Case) -> Entry:
    numbers = tuple(suspect.number for suspect in case.whole.suspects)
    return turn.record(CaseOpened(case=who(case), seen=tuple(introduction(case)), suspects=numbers))


def _as_a_phrase(concept: str) -> str:
    article, _, rest = concept.partition(" ")
    return f"{article.lower()} {rest}" if article in ("The", "A", "An") else concept


def _acquaintance(
    turn: Turn, dice: Dice, crime: Crime, leave_out: Collection[int]
) -> Character | None:
    """Two times in three, if there is anyone, and the crime has a part for them."""
    if not any(role.could_be_anyone for role in crime.suspects) or pick(dice, range(3)) == 0:
        return None
    # Those who keep a town's inn or market are no passing strangers, and it cannot spare them.
    atlas = any_atlas(turn)
    keepers = atlas.keepers if atlas else ()
    recent = cast.people_away(turn.campaign, [*leave_out, *keepers], count=_RECENT)
    return pick(dice, recent) if recent else None


def _strangers(turn: Turn, dice: Dice, count: int) -> list[Character]:
    """Unsaved, and named from the campaign's table of names."""
    table, memory = turn.library.with_role("name"), CampaignMemory(turn)
    if table is None:
        raise Refusal(
            "None of this campaign's packs has a table of names for the suspects. Turn on Fantasy, "
            "Space or Mystery in its settings."
        )
    strangers: list[Character] = []
    for _ in range(count):
        for _ in range(_TRIES_FOR_A_NAME):
            name = rolling.roll(turn.library, table, dice, memory).title
            if not is_taken(turn.campaign, name, strangers):
                break
        stranger = turn.game.new_npc(name)
        stranger.name = free_name(turn.campaign, stranger, strangers)
        strangers.append(stranger)
    return strangers
