"""The likely next steps after an entry, as things stand now."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import singledispatch
from string import digits

from characters.models import Character
from journal.actions.fights import best_stat
from journal.actions.tables import takeable
from journal.commands import COMMANDS
from journal.commands.line import quoted
from journal.facts import Facts
from journal.facts.checks import SkillsCheck, TraitsCheck
from journal.facts.events import Event
from journal.facts.fights import Fight
from journal.facts.rolls import Consequence, OracleRoll, Pick, TableRoll
from journal.facts.story import Prose, SceneStart, SessionStart
from journal.models import Entry
from journal.turn import Turn
from rolls import skills, traits
from rolls.names import fold, shorten


@dataclass(frozen=True)
class Offer:
    label: str
    line: str = ""  # A command to send,
    begins: str = ""  # or the start of one for the player to finish,
    setup: str = ""  # or a check to make ready, as JSON.
    minor: bool = False
    lasts: bool = False  # Stays in view while play goes on, until the next table is rolled.


def offers(turn: Turn, entry: Entry) -> list[Offer]:
    changed = {change.field for change in entry.ledger if change.number == turn.hero.number}
    owed = "consequences_owed" in changed and not isinstance(entry.facts, Consequence)
    return [
        *(consequence_offers(turn.hero) if owed else ()),
        *(stat_offers(turn.hero) if "level" in changed else ()),
        *_after(entry.facts, turn, entry),
    ]


def consequence_offers(character: Character) -> list[Offer]:
    if not character.consequences_owed:
        return []
    line = f"/consequence #{character.number}"
    chosen = [Offer(label, f"{line} {which}") for which, label in traits.CONSEQUENCES.items()]
    return [Offer("Roll the consequence", line), *chosen]


def stat_offers(hero: Character) -> list[Offer]:
    return [Offer(f"Raise {stat.capitalize()}", f"/raise {stat}") for stat in hero.raisable_stats]


def suggested_check(facts: Facts) -> dict[str, str]:
    """The composer's fields for the check that a result suggests, under either rule set."""
    check = facts.result.offers.check if isinstance(facts, TableRoll) else None
    if check is None:
        return {}
    return {
        "suggested": check.action,
        "difficulty": str(traits.DIFFICULTIES[check.difficulty]),
        "skill": check.skill,
        "stat": check.stat or skills.SKILLS[check.skill].default_stat,
        "dc": str(min(skills.DCS, key=lambda dc: abs(dc - check.dc))),
        "on_failure": check.on_failure,
    }


def table_line(pack: str, name: str) -> str:
    return "/table " + quoted(f"{pack}: {name}")


def _core(label: str, table: str) -> Offer:
    return Offer(label, table_line("Core", table))


def _table_named(turn: Turn, name: str) -> Iterator[Offer]:
    if item := turn.library.named(name):
        yield Offer(f"Roll “{item.name}”", table_line(item.pack.name, item.name), lasts=True)


_COMPLICATION = _core("Roll a complication", "Complications")
_LUCKY_BREAK = _core("Roll a lucky break", "Lucky breaks")


@singledispatch
def _after(facts: Facts, turn: Turn, entry: Entry) -> Iterator[Offer]:
    yield from ()


@_after.register
def _(facts: OracleRoll, turn: Turn, entry: Entry) -> Iterator[Offer]:
    if facts.answer.hint:
        yield _COMPLICATION if facts.answer.face in (1, 4) else _LUCKY_BREAK


@_after.register
def _(facts: TraitsCheck | SkillsCheck, turn: Turn, entry: Entry) -> Iterator[Offer]:
    if isinstance(facts, SkillsCheck) and (facts.foe or facts.fleeing):
        foe = facts.foe.number if facts.foe else next((c.number for c in turn.opponents), 0)
        yield from () if facts.fleeing and facts.result.success else _fighting(turn, foe)
    elif facts.result.success:
        yield from (Offer(f"Hit {npc.name}", f"/hit #{npc.number}") for npc in turn.opponents[:4])
    else:
        yield Offer("Take a hit", f"/hit #{facts.who.number}")
        table = facts.on_failure
        yield (
            Offer(f"Roll “{table.rpartition(': ')[2]}”", f"/table {quoted(table)}")
            if table
            else _COMPLICATION
        )


@_after.register
def _(facts: Fight, turn: Turn, entry: Entry) -> Iterator[Offer]:
    yield from _fighting(turn, facts.foe.number, facts.stat)
    if facts.rounds[-1].hero_endurance and not facts.rounds[-1].foe_endurance:
        yield from _table_named(turn, "Loot")


def _fighting(turn: Turn, foe: int, stat: str = "") -> Iterator[Offer]:
    can_fight = "attack" in COMMANDS[turn.campaign.rules] and not turn.hero.knocked_out
    if can_fight and foe in (npc.number for npc in turn.opponents):
        yield Offer("Attack", f"/attack #{foe} {stat}")
        yield Offer("Fight on", f"/fight #{foe} {stat}")
        yield Offer("Flee", f"/flee {best_stat(turn.hero)}")


@_after.register
def _(facts: Consequence, turn: Turn, entry: Entry) -> Iterator[Offer]:
    own = turn.hero.trait_texts[:12] if facts.who.number == turn.hero.number else []
    if facts.which == "lose":
        yield from (Offer(f"Lose “{shorten(t, 30)}”", f"/lose {quoted(t)}") for t in own)
    elif facts.which == "change":
        yield from (
            Offer(f"Change “{shorten(t, 30)}”", begins=f"/change {quoted(t)}: ") for t in own
        )
    elif facts.which == "gain":
        yield Offer("Write the trait", begins="/trait ")
        yield _core("Roll a bad trait", "Bad traits")
    else:
        yield _core("Roll how", "K.O. consequences")


@_after.register
def _(facts: TableRoll, turn: Turn, entry: Entry) -> Iterator[Offer]:
    result = facts.result
    if setup := suggested_check(facts):
        yield Offer(f"Check: {shorten(setup['suggested'], 40)}", setup=json.dumps(setup))
    for what, name in takeable(result).items():
        ticking = what == "clock" and any(fold(c.name) == fold(name) for c in turn.clocks())
        label = (
            "Tick “{}”" if ticking else _TAKE_LABELS.get(what.rstrip(digits), "Add {} to the world")
        )
        yield Offer(label.format(shorten(name, 32)), f"/take #{entry.number} {what}", lasts=True)
    for name in re.findall("“(.{1,60}?)”", result.summary)[:20]:
        yield from _table_named(turn, name)
    if result.name.endswith(" traits") and len(result.parts) == 1:
        category = result.name.split()[0].lower()
        prefix = f"{category}: " * (category in traits.CATEGORIES)
        yield Offer("Gain this trait", f"/trait {prefix}{result.parts[0].text}")
    for part in result.parts if len(result.parts) > 1 else ():
        if part.dice:
            yield Offer(part.name, f"/reroll #{entry.number} {quoted(part.name)}", minor=True)
    if not result.procedure:
        yield Offer("Roll again", table_line(result.pack, result.name))


_TAKE_LABELS = {
    "npc": "Add {} to the cast",
    "foe": "Bring in {}",
    "gear": "Take {}",
    "thread": "Make it a thread",
    "clock": "Start “{}”",
}


@_after.register
def _(facts: Prose, turn: Turn, entry: Entry) -> Iterator[Offer]:
    """Only after a campaign's opening, when a player may not yet know what there is to do."""
    if not turn.campaign.revision:
        for pin in [pin for pin in turn.campaign.pins if pin["procedure"]][:1]:
            yield Offer(pin["name"], table_line(pin["pack"], pin["name"]))
        yield _core("What happens next", "What happens next")


@_after.register
def _(facts: SceneStart, turn: Turn, entry: Entry) -> Iterator[Offer]:
    yield _core("Does it open as expected?", "Scene opening")


@_after.register
def _(facts: SessionStart, turn: Turn, entry: Entry) -> Iterator[Offer]:
    yield Offer("Start a scene", begins="/scene ")
    yield _core("What happens next", "What happens next")


@_after.register
def _(facts: Pick, turn: Turn, entry: Entry) -> Iterator[Offer]:
    if facts.among == "npc" and str(facts.picked.number) not in turn.campaign.stage:
        yield Offer(f"Bring in {facts.picked.name}", f"/enter #{facts.picked.number}")


@_after.register
def _(facts: Event, turn: Turn, entry: Entry) -> Iterator[Offer]:
    number = facts.who.number
    if facts.event == "closed" and turn.hero.marks:
        yield Offer("Call a milestone", "/milestone")
    elif facts.event == "tick" and facts.meter and facts.meter[0] == facts.meter[1]:
        yield from _table_named(turn, facts.who.name)
        yield Offer("Put the clock away", f"/close #{number}")
    elif facts.event == "join" and number in (player.number for player in turn.players):
        yield Offer(f"Play {facts.who.name}", f"/play #{number}")
    elif facts.event in ("join", "enter"):
        if number in (foe.number for foe in turn.opponents if foe.role == Character.Role.FOE):
            yield from _fighting(turn, number)
        kinds = {t["category"] for npc in turn.stage if npc.number == number for t in npc.traits}
        if not kinds & {"reaction", "attitude"}:
            yield _core("Roll their reaction", "NPC reaction")
