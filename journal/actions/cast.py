"""Who is in the story, who is in the scene, and who is being played."""

from collections.abc import Iterable
from itertools import count

from django.db.models import QuerySet

from characters.models import MAX_ENDURANCE, Character
from journal.actions.events import happened
from journal.linking import taken_names
from journal.models import Campaign, Entry
from journal.turn import Turn
from rolls import fights
from rolls.names import MAX_NAME, checked_name, fold
from rolls.refusal import Refusal
from rolls.tables.values import Foe

Traits = Iterable[tuple[str, str]]  # Each with its category, which may be empty.


def known_npcs(campaign: Campaign) -> QuerySet[Character]:
    """Those who might turn up again, which a fallen foe will not."""
    npcs = campaign.characters.in_play().exclude(role=Character.Role.PLAYER)
    return npcs.exclude(role=Character.Role.FOE, endurance=0)


def make_npc(turn: Turn, name: str, endurance: int, traits: Traits = ()) -> Character:
    if not 1 <= endurance <= MAX_ENDURANCE:
        raise Refusal(
            f"Endurance goes from 1 to {MAX_ENDURANCE}. A minion has 1, a villain 4 or 5."
        )
    return _with_traits(turn.campaign.sheets.npc(checked_name(name), endurance), traits)


def make_foe(turn: Turn, foe: Foe, traits: Traits = ()) -> Character:
    if not 1 <= foe.level <= fights.MAX_LEVEL:
        raise Refusal(f"A foe's Level goes from 1 to {fights.MAX_LEVEL}.")
    if foe.ac is not None and not 1 <= foe.ac <= fights.MAX_AC:
        raise Refusal(f"AC goes from 1 to {fights.MAX_AC}. Leave it out for the usual one.")
    character = turn.campaign.sheets.foe(foe)
    character.name = checked_name(foe.name)
    return _with_traits(character, [*((text, "") for text in foe.traits), *traits])


def join(turn: Turn, character: Character) -> Entry:
    """A new NPC steps into the scene. A new player character waits to be played."""
    character.name = _free_name(turn, character.name)
    turn.add(character)
    if not character.is_player:
        _step_in(turn, character)
    meter = (character.endurance, character.full_endurance)
    summary = turn.campaign.sheets.summary(character)
    return happened(turn, "join", character, meter=meter, detail=summary)


def enter(turn: Turn, npc: Character, note: str = "") -> Entry:
    if npc.is_player or npc in turn.stage:
        raise Refusal(f"{npc.name} is already in the scene.")
    _step_in(turn, npc)
    turn.campaign.characters.filter(pk=npc.pk).update(last_on_stage=npc.last_on_stage)
    return happened(turn, "enter", npc, note)


def leave(turn: Turn, npc: Character, note: str = "") -> Entry:
    if npc not in turn.stage:
        raise Refusal(f"{npc.name} is not among the NPCs in this scene.")
    send_off(turn, [npc])
    return happened(turn, "leave", npc, note)


def play(turn: Turn, character: Character, note: str = "") -> Entry:
    """An NPC who is played becomes a player character: a sidekick can carry on the story."""
    if character is turn.hero:
        raise Refusal(f"You are already playing {character.name}.")
    if not character.is_player:
        turn.campaign.sheets.make_playable(character)
    send_off(turn, [character])
    turn.campaign.active = character.number
    return happened(turn, "play", character, note)


def send_off(turn: Turn, npcs: Iterable[Character]) -> None:
    leaving = {str(npc.number) for npc in npcs}
    turn.campaign.stage = {n: edge for n, edge in turn.campaign.stage.items() if n not in leaving}


def _step_in(turn: Turn, npc: Character) -> None:
    turn.campaign.stage = turn.campaign.stage | {str(npc.number): 0}
    npc.last_on_stage = turn.campaign.last_entry + 1


def _with_traits(character: Character, traits: Traits) -> Character:
    for text, category in {fold(trait[0]): trait for trait in traits}.values():
        character.gain_trait(text, category)
    return character


def _free_name(turn: Turn, name: str) -> str:
    """A second Ghoul is “Ghoul 2”, so that each can be named in a command."""
    taken = taken_names(turn.campaign)
    names = (f"{name[: MAX_NAME - 8]} {n}" if n > 1 else name for n in count(1))
    return next(candidate for candidate in names if fold(candidate) not in taken)
