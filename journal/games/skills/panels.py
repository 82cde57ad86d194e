"""What only Skills shows: DCs and their odds, and the ways to fight."""

import json
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property

from characters.models import Character
from journal.games.endurance.checks import odds_json
from journal.games.endurance.game import EndurancePanels
from journal.games.skills import standing
from journal.games.skills.checks import SkillsCheck, signed
from journal.games.skills.fight_facts import Fight
from journal.games.skills.gear.panel import GearPanel
from journal.games.skills.growth import ways_to_raise
from journal.games.skills.sheet import SkillsSheet
from journal.games.skills.spells.book import chance_with
from journal.interfaces.changes import Change
from journal.interfaces.offers import Offer
from rolls import skills, traits
from rolls.conditions import WORST_PENALTY
from rolls.examples import EXAMPLE_TASKS
from rolls.fights import ATTACK_STATS, MAX_LEVEL
from rolls.spells import KnownSpell


@dataclass(frozen=True)
class Target:
    foe: Character
    stat: str
    reach: str
    score: int
    edge: str
    chance: Fraction
    is_hostile: bool


class SkillsPanels(EndurancePanels):
    knocked_out_means = "You cannot fight until you rest."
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
        """By all that is added to the dice, and then DC."""
        bonuses = range(WORST_PENALTY, skills.MAX_STAT + skills.MAX_RANK + 2)
        return odds_json(
            {b: {dc: skills.chance_of_success(b, dc) for dc in skills.DCS} for b in bonuses}
        )

    def parts_showing(self, change: Change) -> set[str]:
        if change.field in ("purse", "last_item"):
            return {"gear"}
        if change.field == "items":
            rows = filter(None, (*change.before.values(), *change.after.values()))
            # Only what is worn or in hand counts in the sheet's numbers.
            return set() if any(row["equipped"] for row in rows) else {"gear"}
        parts = super().parts_showing(change)
        # Both give the chance to win against each who stands in the scene.
        return parts | {"on-stage", "targets"} if parts and self.turn.standing else parts

    def skill_choices(self) -> list[tuple[str, str, int]]:
        """Each skill, how its rank reads, and what it adds to a check."""
        hero, choices = SkillsSheet(self.hero), []
        for skill in skills.SKILLS:
            rank, modifier = hero.rank(skill), hero.modifier(skill)
            reads = f"{rank} {signed(modifier)}" if modifier else str(rank)
            choices.append((skill, reads, rank + modifier))
        return choices

    @cached_property
    def gear(self) -> GearPanel:
        return GearPanel(self.turn)

    @cached_property
    def spells(self) -> list[tuple[KnownSpell, str, Fraction]]:
        """Each with what it does, and the chance of its check."""
        hero = SkillsSheet(self.hero)
        return [(each, each.does(hero.level), chance_with(hero, each)) for each in hero.spellbook]

    def spells_heading(self) -> str:
        return "Devices" if all(spell.is_device for spell, _, _ in self.spells) else "Spells"

    def can_repeat(self) -> bool:
        return self.turn.last_of(SkillsCheck.kind) is not None

    def raises(self) -> list[Offer]:
        return ways_to_raise(self.hero)

    def chances_to_flee(self) -> tuple[tuple[int, Fraction], ...]:
        return tuple((dc, standing.chance_to_flee(self.turn, dc)) for dc in skills.DCS)

    @cached_property
    def targets(self) -> list[Target]:
        """Each way to attack each NPC who stands, the better one first."""
        turn, hero, targets = self.turn, SkillsSheet(self.hero), []
        hostile = standing.hostile(turn)
        for foe in turn.standing:
            for stat, chance in standing.ways_to_attack(turn, foe).items():
                edge = standing.edge_against(turn, foe, stat)
                target = Target(
                    foe,
                    stat,
                    reach=ATTACK_STATS[stat],
                    score=hero.stat(stat),
                    edge=traits.EDGES[edge] if edge else "",
                    chance=chance,
                    is_hostile=foe in hostile,
                )
                targets.append(target)
        return targets

    @cached_property
    def likeliest_target(self) -> Target | None:
        """The foe last fought, and in the same way. Never a friend."""
        foes = [target for target in self.targets if target.is_hostile]
        last = self.turn.last_of(Fight.kind) if foes else None
        if last and isinstance(last.facts, Fight):
            for target in foes:
                if (target.foe.number, target.stat) == (last.facts.foe.number, last.facts.stat):
                    return target
        return foes[0] if foes else None

    def best_targets(self) -> list[Target]:
        return self.targets[:: len(ATTACK_STATS)]
