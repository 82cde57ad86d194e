"""Hits, K.O. and its consequence, first aid and rest."""

from characters.models import Character
from journal.actions.events import happened
from journal.facts.rolls import Consequence
from journal.models import Entry
from journal.turn import Turn, who
from rolls import traits
from rolls.dice import Roll
from rolls.refusal import Refusal


def hit(turn: Turn, character: Character, note: str = "") -> Entry:
    wound(turn, character, 1)
    return _record(turn, "hit", character, note)


def lose_everything(turn: Turn, character: Character, note: str = "") -> Entry:
    wound(turn, character, character.endurance)
    return _record(turn, "disaster", character, note)


def first_aid(turn: Turn, character: Character, note: str = "") -> Entry:
    character.first_aid()
    return _record(turn, "first_aid", character, note)


def rest(turn: Turn, character: Character, note: str = "") -> Entry:
    character.rest()
    return _record(turn, "rest", character, note)


def take_consequence(turn: Turn, character: Character, which: str = "", note: str = "") -> Entry:
    """Name what a K.O. costs, or roll for it. The player then changes the sheet as they see fit."""
    if not character.consequences_owed:
        raise Refusal(f"{character.name} owes no consequence. One comes with each K.O.")
    roll: Roll = ()
    if not which:
        roll, which = traits.roll_consequence(turn.dice)
    character.consequences_owed -= 1
    return turn.record(Consequence(who=who(character), which=which, dice=roll), note)


def wound(turn: Turn, character: Character, damage: int, *, fought: bool = False) -> None:
    """Take endurance away, and settle what follows when someone falls."""
    if not character.is_player and not character.endurance:
        raise Refusal(f"{character.name} is already out of the action.")
    character.take_hit(damage)
    if character.endurance:
        return
    # The fight is over, and with it any advantage that was won in it.
    turn.campaign.stage = {
        number: 0 if character.is_player or number == str(character.number) else edge
        for number, edge in turn.campaign.stage.items()
    }
    if fought or character.role == Character.Role.FOE:
        turn.hero.gain_xp(turn.campaign.sheets.xp_for_defeating(character))


def _record(turn: Turn, event: str, character: Character, note: str) -> Entry:
    fallen = not character.is_player and not character.endurance
    meter = (character.endurance, character.full_endurance)
    return happened(turn, event, character, note, meter=meter, detail="out of the action" * fallen)
