"""The game that Traits and Skills each build on."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import ClassVar

from characters.figures import Figure
from characters.models import Character
from journal.adventure.resting import is_in_town, price_of_rest
from journal.adventure.whereabouts import is_in_a_site
from journal.entries.events import Event
from journal.games.endurance import conditions, consequences, counters, hits, npcs, rest, traits
from journal.games.endurance.fields import penalty
from journal.games.endurance.sheet import EnduranceSheet, sheet_of
from journal.interfaces.changes import Change
from journal.interfaces.game import Game, Phrases
from journal.interfaces.offers import Offer, Question, table_for
from journal.ledger.turn import Turn
from journal.models import Entry
from journal.play.actions.tables import TableRoll
from journal.play.challenges import Trial
from journal.play.forms import ActionForm
from journal.play.panels import Panels
from journal.text.line import quoted
from rolls.foes import BANDS, Band
from rolls.gear.items import MAX_ITEM_TEXT
from rolls.names import shorten
from rolls.refusal import Refusal
from rolls.tables.rolling import Result
from rolls.traits import CATEGORIES, NPC_PRESETS

COMMANDS = (
    *hits.COMMANDS,
    rest.COMMAND,
    consequences.COMMAND,
    *conditions.COMMANDS,
    *traits.COMMANDS,
    counters.COMMAND,
    npcs.COMMAND,
)
FORMS: dict[str, type[ActionForm]] = {
    "trait": traits.TraitForm,
    "counter": counters.CounterForm,
    "npc": npcs.NpcForm,
}


class EndurancePanels(Panels):
    categories = tuple(CATEGORIES)
    presets = NPC_PRESETS
    knocked_out_means: ClassVar[str]

    def parts_showing(self, change: Change) -> set[str]:
        if change.field in ("knocked_out", "consequences_owed"):
            return {"hero-bar", "vitals", "targets"}
        return {"hero-bar", "vitals"} if change.field == "endurance" else set()

    def conditions(self) -> list[tuple[str, str]]:
        """Each with what it costs."""
        return [(c["name"], penalty(c["skills"])) for c in sheet_of(self.hero).conditions]

    def may_say_in_town(self) -> bool:
        return is_in_town(self.turn) is None

    def price_of_rest(self) -> str:
        return " · ".join(price_of_rest(self.turn))


class EnduranceGame(Game):
    sheet: ClassVar[type[EnduranceSheet]]
    traits_hint: ClassVar[str]  # What traits are for, to someone making a character.

    def next_steps(self, turn: Turn, entry: Entry) -> Iterator[Offer]:
        for change in entry.ledger:
            if change.field == "consequences_owed" and change.after > change.before:
                for player in turn.players:
                    if player.number == change.number:
                        yield from consequences.ways_to_choose(player)
        yield from self.own_next_steps(turn, entry)
        facts = entry.facts
        if isinstance(facts, TableRoll) and facts.result.trait is not None:
            yield _gain_it(turn, facts.result)
        if isinstance(facts, TableRoll):
            yield from conditions.offer_condition(turn, facts.result.offers.condition)
        if isinstance(facts, Trial):
            yield from conditions.offer_condition(turn, facts.condition)
        if isinstance(facts, Event) and facts.event in ("join", "enter"):
            yield from _reaction(turn, facts.who.number)

    def own_next_steps(self, turn: Turn, entry: Entry) -> Iterable[Offer]:
        return ()

    def questions(self, turn: Turn, character: Character) -> Iterable[Question]:
        return consequences.questions(turn, character)

    def harm(self, turn: Turn, character: Character) -> None:
        sheet_of(character).take_hit(turn)

    def urgent_steps(self, turn: Turn) -> Iterable[Offer]:
        if owed := consequences.ways_to_choose(turn.hero):
            return owed[:1]
        hero = sheet_of(turn.hero)
        if hero.knocked_out:
            return rest.offers_to_rest(turn, "Rest, and come round")
        if hero.conditions and is_in_town(turn) and not price_of_rest(turn):
            return rest.offers_to_rest(turn, "Rest, and recover")
        return []

    def ways_to_recover(self, turn: Turn) -> Iterable[Offer]:
        hero = sheet_of(turn.hero)
        # Hunger takes one back, so a rest that restored only one would be all price.
        hunger = 1 if is_in_a_site(turn) and self.rations_left(turn) == 0 else 0
        is_hurt = hero.endurance < hero.full_endurance - hunger
        is_worn = is_hurt or (hero.conditions and is_in_town(turn))
        return rest.offers_to_rest(turn, "Rest") if is_worn and not hero.knocked_out else []

    def refit(self, foe: Character, fitted: Character) -> None:
        sheet = sheet_of(foe)
        foe.values = fitted.values | {key: getattr(sheet, key) for key in sheet.belongings}
        for trait in self.sheet(fitted).traits:
            with suppress(Refusal):  # It has that one already, or has no room for it.
                sheet.set_trait(trait["text"], trait["category"])

    def band_of(self, foe: Character) -> str:
        return sheet_of(foe).band

    def kind_of(self, foe: Character) -> str:
        return sheet_of(foe).foe_kind

    def spoils(self, turn: Turn, foe: Character) -> list[Figure]:
        sheet = sheet_of(foe)
        band = next((band for band in BANDS if band == sheet.band), None)
        if band is None or sheet.looted:
            return []
        sheet.looted = True
        return self.loot(turn, band, self.kind_of(foe))

    def loot(self, turn: "Turn", band: Band, kind: str = "") -> list[Figure]:
        """What a minor, even or boss foe yields, whether beaten, talked round or avoided."""
        return []

    def new_npc(self, name: str, phrases: Phrases = ()) -> Character:
        return npcs.new_npc(self.sheet, name, NPC_PRESETS["sidekick"], phrases)

    def take_gear(
        self,
        turn: Turn,
        name: str,
        text: str = "",
        worth: int | None = None,
        *,
        is_prize: bool = False,
    ) -> Entry:
        return traits.gain_trait(
            turn, turn.hero, name, "gear", details=shorten(text, MAX_ITEM_TEXT)
        )


def _gain_it(turn: Turn, result: Result) -> Offer:
    """For whoever owes a bad trait, or else for the active character."""
    owing = [p for p in (turn.hero, *turn.players) if "gain" in sheet_of(p).traits_owed]
    owner = owing[0] if owing else turn.hero
    category = f"{result.trait}: " if result.trait else ""
    label = "Gain this trait" if owner is turn.hero else f"{owner.name} gains this trait"
    return Offer(label, f"/trait #{owner.number}: {category}{quoted(result.parts[0].text)}")


def _reaction(turn: Turn, number: int) -> Iterator[Offer]:
    for npc in turn.stage:
        kinds = {trait["category"] for trait in sheet_of(npc).traits}
        if npc.number == number and not kinds & {"reaction", "attitude"}:
            yield from table_for(turn.library, "npc_reaction", "Roll their reaction")
