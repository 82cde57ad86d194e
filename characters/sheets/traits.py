"""Sheets under Traits: endurance and a few phrases."""

from characters.models import Character
from rolls.tables.values import Foe
from rolls.traits import endurance_at_level


def npc(name: str, endurance: int) -> Character:
    return Character(
        name=name, role=Character.Role.NPC, endurance=endurance, full_endurance=endurance
    )


def foe(foe: Foe) -> Character:
    character = npc(foe.name, endurance_at_level(foe.level))
    character.role = Character.Role.FOE
    return character


def make_playable(character: Character) -> None:
    character.role = Character.Role.PLAYER
    character.settle()


def summary(character: Character) -> str:
    return " · ".join(character.trait_texts) or character.concept


def rows(character: Character) -> list[tuple[str, str]]:
    state = ", K.O." * character.knocked_out
    traits = (
        f"{trait['text']} ({trait['category']})" if trait["category"] else trait["text"]
        for trait in character.traits
    )
    return [
        ("Endurance", f"{character.endurance}/{character.full_endurance}{state}"),
        *([("Traits", "; ".join(traits))] if character.traits else []),
        *((counter["name"], f"{counter['value']:,}") for counter in character.counters),
    ]


def xp_for_defeating(character: Character) -> int:
    return 0
