"""Sheets under Skills: stats, skills, Level and AC, with traits as gear and description."""

from characters.models import Character
from characters.sheets import traits
from rolls import fights
from rolls.skills import SKILLS, STATS
from rolls.tables.values import Foe


def npc(name: str, endurance: int) -> Character:
    """With the Level and AC of a foe that tough, in case it comes to blows."""
    character = traits.npc(name, endurance)
    character.level = max(1, min(fights.MAX_LEVEL, endurance - 1))
    character.base_ac = fights.usual_ac(character.level)
    return character


def foe(foe: Foe) -> Character:
    character = npc(foe.name, fights.foe_endurance(foe.level))
    character.role = Character.Role.FOE
    character.base_ac = foe.ac or character.base_ac
    return character


def make_playable(character: Character) -> None:
    traits.make_playable(character)
    character.stats = {stat: max(1, character.stat(stat)) for stat in STATS}
    character.xp = max(character.xp, fights.xp_for_level(character.level))


def summary(character: Character) -> str:
    best = max(SKILLS, key=character.rank)
    skill = f" · {best.capitalize()} {character.rank(best)}" * bool(character.rank(best))
    return f"Level {character.level} · AC {character.ac}{skill}"


def rows(character: Character) -> list[tuple[str, str]]:
    whole = character.is_player
    endurance, *others = traits.rows(character)
    stats = [f"{s.capitalize()} {character.stat(s)}" for s in STATS if whole or character.stat(s)]
    ranks = [f"{s.capitalize()} {character.rank(s)}" for s in SKILLS if whole or character.rank(s)]
    filled = [
        ("Level", f"{character.level}" + f" ({character.xp} XP)" * whole),
        ("AC", f"{character.ac}" + f" ({character.armour_worn})" * whole),
        ("Stats", ", ".join(stats)),
        ("Skills", ", ".join(ranks)),
        ("Marks", ", ".join(mark.capitalize() for mark in character.marks)),
    ]
    return [endurance, *(row for row in filled if row[1]), *others]


def xp_for_defeating(character: Character) -> int:
    return character.level
