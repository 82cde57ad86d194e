"""What stands beside the journal and in the composer. Each part is fetched only if it is drawn."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property

from characters.models import Character
from journal import offers
from journal.actions import fights
from journal.actions.cast import known_npcs
from journal.models import Entry, Session
from journal.models.entry import not_deleted
from journal.turn import Turn
from rolls import oracle, skills, traits
from rolls.examples import EXAMPLE_TASKS
from rolls.fights import ATTACK_STATS, MAX_LEVEL
from rolls.odds import percent

_LATELY = 3


@dataclass(frozen=True)
class Target:
    foe: Character
    stat: str
    reach: str
    score: int
    edge: str
    chance: Fraction


class Panels:
    """Shared by both rule sets. Each has its own folder of templates, and a subclass below."""

    categories = tuple(traits.CATEGORIES)
    presets = traits.NPC_PRESETS
    common_dice = ("d4", "d6", "2d6", "d8", "d10", "d12", "d20", "d66", "d100", "4dF")
    off_stage_shown = 8

    def __init__(self, turn: Turn) -> None:
        self.turn = turn
        self.folder = f"journal/play/{turn.campaign.rules}/"

    @cached_property
    def hero(self) -> Character:
        return self.turn.hero

    @cached_property
    def session(self) -> Session | None:
        return self.turn.campaign.current_session()

    def has_checked(self) -> bool:
        return self.turn.last_of(f"{self.turn.campaign.rules}_check") is not None

    def summary(self) -> str:
        return self.turn.campaign.sheets.summary(self.hero)

    def others(self) -> list[Character]:
        return [player for player in self.turn.players if player is not self.hero]

    def owed(self) -> list[offers.Offer]:
        return offers.consequence_offers(self.hero)

    def lately(self) -> list[Entry]:
        # SQLite uses the index for “changed IN (true)”, but not for a bare “changed”.
        changes = self.turn.campaign.appearances.filter(
            subject=self.hero.number, changed__in=[True]
        )
        kept = changes.filter(not_deleted("entry__"), entry__effect=Entry.Effect.DONE)
        return [a.entry for a in kept.select_related("entry").order_by("-entry_id")[:_LATELY]]

    def off_stage(self) -> Iterable[Character]:
        campaign = self.turn.campaign
        away = known_npcs(campaign).exclude(number__in=list(campaign.stage))
        return away.order_by("-last_on_stage")[: self.off_stage_shown]

    def pins(self) -> list[offers.Offer]:
        return self._pinned(procedures=False)

    def procedures(self) -> list[offers.Offer]:
        return self._pinned(procedures=True)

    def likelihoods(self) -> list[tuple[str, Fraction]]:
        return [(name, oracle.chance_of_yes(n)) for n, name in oracle.LIKELIHOODS.items()]

    def _pinned(self, *, procedures: bool) -> list[offers.Offer]:
        pins = [pin for pin in self.turn.campaign.pins if pin["procedure"] == procedures]
        names = [pin["name"] for pin in pins]
        return [
            offers.Offer(
                pin["name"] + f" ({pin['pack']})" * (names.count(pin["name"]) > 1),
                offers.table_line(pin["pack"], pin["name"]),
            )
            for pin in pins
        ]


class TraitsPanels(Panels):
    tabs = ("write", "ask", "check", "table", "dice")
    difficulties = tuple((n, traits.difficulty_name(n)) for n in traits.DIFFICULTIES.values())

    @staticmethod
    @cache
    def odds() -> str:
        """By edge and then difficulty, so that the page can follow each choice at once."""
        steps = traits.DIFFICULTIES.values()
        return _odds({e: {n: traits.chance_of_success(n, e) for n in steps} for e in traits.EDGES})


class SkillsPanels(Panels):
    tabs = ("write", "ask", "check", "fight", "table", "dice")
    dcs = skills.DCS
    levels = range(1, MAX_LEVEL + 1)
    guide = json.dumps(
        {
            name: {"stats": list(skill.stats.items()), "examples": EXAMPLE_TASKS[name]}
            for name, skill in skills.SKILLS.items()
        }
    )

    @staticmethod
    @cache
    def odds() -> str:
        """By stat + skill and then DC."""
        bonuses = range(skills.MAX_STAT + skills.MAX_RANK + 1)
        return _odds(
            {b: {dc: skills.chance_of_success(b, dc) for dc in skills.DCS} for b in bonuses}
        )

    def stats(self) -> list[tuple[str, int]]:
        return [(stat, self.hero.stat(stat)) for stat in skills.STATS]

    def ranks(self) -> list[tuple[str, int, list[str]]]:
        """With each skill's Marks."""
        marks = [mark.split() for mark in self.hero.marks]
        return [
            (name, self.hero.rank(name), [result for skill, result in marks if skill == name])
            for name in skills.SKILLS
        ]

    def best_skill(self) -> str:
        return max(skills.SKILLS, key=self.hero.rank)

    def raises(self) -> list[offers.Offer]:
        return offers.stat_offers(self.hero)

    @cached_property
    def targets(self) -> list[Target]:
        """Each way to attack each foe, the better one first."""
        turn, hero = self.turn, self.hero
        return [
            Target(
                foe,
                stat,
                ATTACK_STATS[stat],
                hero.stat(stat),
                traits.EDGES[turn.edge_against(foe)] * bool(turn.edge_against(foe)),
                fights.chance_to_win(turn, foe, stat),
            )
            for foe in turn.opponents
            for stat in sorted(ATTACK_STATS, key=hero.stat, reverse=True)
        ]

    def best_targets(self) -> list[Target]:
        return self.targets[:: len(ATTACK_STATS)]


def panels_for(turn: Turn) -> Panels:
    return {"traits": TraitsPanels, "skills": SkillsPanels}[turn.campaign.rules](turn)


def _odds(table: dict[int, dict[int, Fraction]]) -> str:
    return json.dumps(
        {
            row: {step: [percent(odds), round(float(odds), 3)] for step, odds in steps.items()}
            for row, steps in table.items()
        },
        separators=(",", ":"),
    )
