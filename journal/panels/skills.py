"""What only Skills shows: stats, ranks, DCs and the ways to fight."""

import json
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property

from characters.models import Character
from journal import offers
from journal.actions import fights
from journal.facts.fights import Fight
from journal.panels.base import Panels, odds_json
from rolls import skills, traits
from rolls.examples import EXAMPLE_TASKS
from rolls.fights import ATTACK_STATS, MAX_LEVEL


@dataclass(frozen=True)
class Target:
    foe: Character
    stat: str
    reach: str
    score: int
    edge: str
    chance: Fraction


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
        return odds_json(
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

    @cached_property
    def likeliest_target(self) -> Target:
        """The foe last fought, and in the same way, so that nobody else is struck by mistake."""
        last = self.turn.last_of(Fight.kind)
        fought = last and isinstance(last.facts, Fight) and (last.facts.foe.number, last.facts.stat)
        return next((t for t in self.targets if (t.foe.number, t.stat) == fought), self.targets[0])

    def best_targets(self) -> list[Target]:
        return self.targets[:: len(ATTACK_STATS)]
