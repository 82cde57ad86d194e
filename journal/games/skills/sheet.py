"""The sheet: stats, skills, Level and AC, with traits as gear and description."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any, Self

from characters.fields import Field, Flag, Number, Numbers, Tags
from characters.fields.single import within
from characters.figures import Figure, define_figures, figure
from characters.models import Character
from journal.games.endurance.fields import OptionalChoice
from journal.games.endurance.sheet import MAX_ENDURANCE, MAX_TALLY
from journal.games.skills.gear.sheet import GearSheet
from journal.games.skills.raises import raised_stats
from journal.games.skills.spells.field import Spells
from journal.ledger.turn import Turn
from rolls import fights
from rolls.conditions import WORST_PENALTY
from rolls.foes import TRICKS, Trick
from rolls.names import fold
from rolls.refusal import Refusal
from rolls.skills import MAX_RANK, MAX_STAT, SKILLS, STATS
from rolls.spells import KnownSpell

MARKS = [f"{skill} {result}" for skill in SKILLS for result in ("success", "failure")]

define_figures({"level": "Level {0}", "ac": "AC {0}"})
define_figures({skill: f"{skill.capitalize()} {{0}}" for skill in SKILLS})
define_figures({f"trick_{key}": f"{trick.name}: {trick.does}" for key, trick in TRICKS.items()})


class Marks(Tags):
    def describe(self, before: list[str], after: list[str]) -> Iterable[str]:
        yield from (f"{mark.capitalize()} Mark" for mark in after if mark not in before)
        if cleared := len([mark for mark in before if mark not in after]):
            yield "1 Mark cleared" if cleared == 1 else f"{cleared} Marks cleared"


class SkillsSheet(GearSheet):
    level = Number("Level", 1, fights.MAX_LEVEL, in_history=True)
    xp = Number("XP", 0, MAX_TALLY)
    stat_raises = Number("Stats to raise", 0, MAX_TALLY, silent=True)
    base_ac = Number("AC before armour", 1, fights.MAX_AC, default=fights.BASE_AC)
    stats = Numbers("Stats", STATS, MAX_STAT, players_lowest=1, in_history=True)
    skills = Numbers(
        "Skills",
        {skill: skill.capitalize() for skill in SKILLS},
        MAX_RANK,
        help_texts={name: skill.covers for name, skill in SKILLS.items()},
        in_history=True,
    )
    marks = Marks("Marks", MARKS)
    # A foe pays its XP once, however often it is healed and felled.
    defeated = Flag("Defeated", silent=True)
    trick = OptionalChoice("Trick", {key: trick.name for key, trick in TRICKS.items()})
    trick_used = Number("Times its trick has acted", 0, 9, silent=True, optional=True)
    fled_from = Flag("Fled from", silent=True, optional=True)
    ward = Number("Ward", 0, 9, called="ward", optional=True)  # Hits that will be turned aside.
    spells = Spells("Spells")

    @classmethod
    def for_npc(cls, character: Character, endurance: int) -> Self:
        """With the Level and AC of a foe that tough, in case it comes to blows."""
        sheet = super().for_npc(character, endurance)
        sheet.level = within(endurance - 1, 1, fights.MAX_LEVEL)
        sheet.base_ac = fights.usual_ac(sheet.level)
        return sheet

    @property
    def ac(self) -> int:
        return self.base_ac + self.armour_bonus

    @property
    def next_level_xp(self) -> int | None:
        return fights.xp_for_level(self.level + 1) if self.level < fights.MAX_LEVEL else None

    @property
    def gifts(self) -> list[str]:
        """What the last two Levels give."""
        reached = {
            fights.HARDY_LEVEL: "Hits cost at most 2",
            fights.DEADLY_LEVEL: "A 6 deals double",
        }
        return [gift for level, gift in reached.items() if self.level >= level]

    @property
    def raisable_stats(self) -> list[str]:
        return [stat for stat in STATS if self.stat_raises and self.stat(stat) < MAX_STAT]

    @property
    def best_attack_stat(self) -> str:
        return max(fights.ATTACK_STATS, key=self.stat)

    @property
    def best_skill(self) -> str:
        return max(SKILLS, key=self.rank)

    def stat(self, stat: str) -> int:
        return self.stats.get(stat, 0)

    def rank(self, skill: str) -> int:
        return self.skills.get(skill, 0)

    def modifiers(self, skill: str) -> list[tuple[str, int]]:
        """What else counts in this skill's checks, each with its reason."""
        hindering = [each["name"] for each in self.conditions if skill in each["skills"]]
        helping = [("gear", 1)] if self.gear_bonus(skill) else []
        return [*helping, *((name, -1) for name in hindering[: abs(WORST_PENALTY)])]

    def modifier(self, skill: str) -> int:
        return sum(amount for _, amount in self.modifiers(skill))

    def bonus(self, skill: str, stat: str) -> int:
        """All that a check adds to its dice."""
        return self.stat(stat) + self.rank(skill) + self.modifier(skill)

    def hindered_by(self, skills: Iterable[str]) -> list[str]:
        return list(skills)

    @property
    def its_trick(self) -> Trick | None:
        return TRICKS.get(self.trick)

    def stat_rows(self) -> list[tuple[str, int]]:
        return [(stat, self.stat(stat)) for stat in STATS]

    def skill_rows(self) -> list[tuple[str, int, list[str]]]:
        """With each skill's Marks."""
        marks = [mark.split() for mark in self.marks]
        return [
            (name, self.rank(name), [result for skill, result in marks if skill == name])
            for name in SKILLS
        ]

    def figures(self) -> list[Figure]:
        figures = [figure("level", self.level), figure("ac", self.ac)]
        if rank := self.rank(self.best_skill):
            figures.append(figure(self.best_skill, rank))
        if self.trick:
            figures.append(figure(f"trick_{self.trick}"))
        return figures

    def rows(self) -> list[tuple[str, str]]:
        """An NPC's leaves out whatever is 0."""
        whole = self.is_player
        endurance, *others = super().rows()
        stats = [f"{s.capitalize()} {self.stat(s)}" for s in STATS if whole or self.stat(s)]
        ranks = [f"{s.capitalize()} {self.rank(s)}" for s in SKILLS if whole or self.rank(s)]
        own = [
            ("Level", f"{self.level} ({self.xp} XP)" if whole else str(self.level)),
            ("AC", f"{self.ac} ({self.armour_worn})" if whole else str(self.ac)),
            ("Stats", ", ".join(stats)),
            ("Skills", ", ".join(ranks)),
            ("Trick", str(figure(f"trick_{self.trick}")) if self.trick else ""),
            ("Spells", SkillsSheet.spells.show(self.spells)),
            ("Marks", SkillsSheet.marks.show(self.marks)),
        ]
        return [endurance, *(row for row in own if row[1]), *others, *self.gear_rows()]

    def correctable(self) -> list[list[Field[Any]]]:
        state, lists = super().correctable()
        state.append(SkillsSheet.level)
        if self.is_player:
            state += [SkillsSheet.xp, SkillsSheet.purse]
        if not self.is_player or self.base_ac != fights.BASE_AC:
            state.append(SkillsSheet.base_ac)
        if not self.is_player:
            state.append(SkillsSheet.trick)
        return [state, [SkillsSheet.stats, SkillsSheet.skills], lists]

    def follow_correction(self, before: Mapping[str, Any], changed: Collection[str]) -> None:
        """Spare the player the arithmetic, for whatever they did not set themselves."""
        if "trick" in changed:
            self.trick_used = 0
        level, self.level = self.level, before["level"]
        if self.is_player and "xp" in changed and "level" in changed:
            refuse_impossible_xp(level, self.xp)
        elif self.is_player and "xp" in changed:
            level = fights.level_for_xp(self.xp)
        elif self.is_player and "level" in changed:
            self.xp = fights.xp_for_level(level)
        self._move_to_level(level, leaving=changed)
        super().follow_correction(before, changed)

    def follow_reversal(self, changed: Collection[str]) -> None:
        if self.is_player and "xp" in changed:
            self._move_to_level(fights.level_for_xp(self.xp))
        super().follow_reversal(changed)

    def make_playable(self) -> None:
        super().make_playable()
        self.stats = {stat: max(1, self.stat(stat)) for stat in STATS}
        self.xp = max(self.xp, fights.xp_for_level(self.level))

    def take_hit(self, turn: Turn, damage: int = 1, *, in_a_fight: bool = False) -> None:
        """When someone falls, their fight is over, and so is any advantage that was won in it."""
        super().take_hit(turn, damage, in_a_fight=in_a_fight)
        if self.endurance:
            return
        number = str(self.character.number)
        for npc, edges in turn.campaign.stage.items():
            if npc == number:
                edges.clear()
            elif number in edges:
                edges[number] = 0
        is_foe = in_a_fight or self.character.role == Character.Role.FOE
        if is_foe and not self.is_player and not self.defeated:
            self.defeated = True
            SkillsSheet(turn.hero).gain_xp(self.level)

    def level_for_tables(self) -> int:
        return self.level

    def set_rank(self, skill: str, rank: int) -> None:
        if rank != self.rank(skill):
            self.skills = self.skills | {skill: rank}

    def mark(self, skill: str, result: str) -> None:
        self.marks = [mark for mark in MARKS if mark in (*self.marks, f"{skill} {result}")]

    def gain_xp(self, xp: int) -> None:
        self.xp = min(MAX_TALLY, self.xp + xp)
        self._move_to_level(max(self.level, fights.level_for_xp(self.xp)))

    def raise_stat(self, stat: str) -> None:
        if not self.stat_raises:
            raise Refusal(f"{self.name} has no stat to raise. One comes with each even Level.")
        if stat not in self.raisable_stats:
            raise Refusal(f"{STATS[stat]} is already {MAX_STAT}. Choose another stat.")
        self.stats = self.stats | {stat: self.stat(stat) + 1}
        self.stat_raises -= 1

    def as_hero(self, stat: str) -> fights.Fighter:
        standing = 0 if self.knocked_out else self.endurance
        hero = fights.hero(self.level, self.ac, self.stat(stat), standing)
        extra = self.extra_damage(stat)
        return hero._replace(armour=self.armour_bonus, extra_damage=extra, ward=self.ward)

    def as_foe(self) -> fights.Fighter:
        foe = fights.foe(self.level, self.ac, self.full_endurance, self.trick)
        return foe._replace(endurance=self.endurance, uses=max(0, foe.uses - self.trick_used))

    def rest(self) -> None:
        super().rest()
        self.ward = self.trick_used = 0

    def finish_rest(self) -> None:
        if any(spell["spent"] for spell in self.spells):
            self.spells = [spell | {"spent": False} for spell in self.spells]

    @property
    def spellbook(self) -> list[KnownSpell]:
        return [KnownSpell.model_validate(spell) for spell in self.spells]

    def spell_rows(self) -> list[tuple[KnownSpell, str]]:
        """Those that are learnt, each with what it does."""
        return [(spell, spell.in_short(self.level)) for spell in self.spellbook if spell.learnt]

    def has_room_for(self, spell: str) -> bool:
        """Whether a spell of this name is new, and would fit."""
        is_new = all(fold(known["name"]) != fold(spell) for known in self.spells)
        return is_new and len(self.spells) < SkillsSheet.spells.most

    def put_spell(self, spell: KnownSpell) -> None:
        by_name = SkillsSheet.spells.by_name(self.spells) | {spell.name: spell.model_dump()}
        self.spells = list(by_name.values())

    def searchable(self) -> list[str]:
        return [*super().searchable(), *(spell["name"] for spell in self.spells)]

    def _move_to_level(self, level: int, leaving: Collection[str] = ()) -> None:
        """Up or down, with the endurance and the stat raises that go with each Level."""
        steps = level - self.level
        if not steps:
            return
        raises = fights.stat_raises_by(level) - fights.stat_raises_by(self.level)
        self.level = level
        if "full_endurance" not in leaving:
            self.full_endurance = within(self.full_endurance + steps, 1, MAX_ENDURANCE)
        if "endurance" not in leaving:
            lowest = min(1, self.endurance)  # Losing a Level knocks nobody out.
            self.endurance = within(self.endurance + steps, lowest, self.full_endurance)
        already_spent = -raises - self.stat_raises
        if self.is_player and already_spent > 0 and "stats" not in leaving:
            for stat in raised_stats(self.character)[:already_spent]:
                self.stats = self.stats | {stat: max(1, self.stat(stat) - 1)}
        if self.is_player and not (raises > 0 and "stats" in leaving):
            self.stat_raises = max(0, self.stat_raises + raises)


def refuse_impossible_xp(level: int, xp: int) -> None:
    if fights.level_for_xp(xp) == level:
        return
    span = f"{fights.xp_for_level(level)} XP or more"
    if level < fights.MAX_LEVEL:
        span = f"{fights.xp_for_level(level)} to {fights.xp_for_level(level + 1) - 1} XP"
    raise Refusal(f"Level {level} goes with {span}, not {xp:,}. Change one of them.")
