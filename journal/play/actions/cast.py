"""Who is in the story, who is in the scene, and who is being played."""

from collections.abc import Iterable

from django.db.models import QuerySet

from characters.models import Character
from journal.entries.events import Event, define_event
from journal.entries.handover import move_links, page_made_by_link
from journal.entries.names import free_name, numbers_called
from journal.interfaces.offers import Offer
from journal.ledger.turn import Turn
from journal.models import Campaign, Entry, Page
from journal.play.commands import Choice, Command, add_command
from journal.play.naming import about_someone, cast_choices
from rolls.names import all_of, checked_name
from rolls.refusal import Refusal
from solorpg.queries import prepared


def _after_joining(turn: Turn, event: Event) -> Iterable[Offer]:
    if event.who.number in (player.number for player in turn.players):
        yield Offer(f"Play {event.who.name}", f"/play #{event.who.number}")


define_event("join", "{who} joins the story", next_steps=_after_joining)
define_event("join_together", "{what} join the story")
define_event("enter", "{who} enters the scene")
define_event("leave", "{who} leaves the scene")
define_event("play", "The story turns to {who}", describes="role")


def known_npcs(campaign: Campaign) -> QuerySet[Character]:
    """Those who might turn up again, which the dead and the gone will not."""
    npcs = campaign.characters.in_play().exclude(role=Character.Role.PLAYER)
    return npcs.filter(fate=Character.Fate.ALIVE)


def people_away(
    campaign: Campaign, leave_out: Iterable[int], *, count: int, **wanted: str | int
) -> list[Character]:
    """Those last seen, of the people who are neither foes nor in the scene."""
    numbers = (*leave_out, *map(int, campaign.stage))
    return campaign.adopt(_people_except(campaign.pk, numbers, count=count, **wanted))


@prepared
def _people_except(
    campaign_id: int, numbers: tuple[int, ...], *, count: int, **wanted: str | int
) -> QuerySet[Character]:
    npcs = known_npcs(Campaign(pk=campaign_id)).filter(role=Character.Role.NPC)
    people = npcs.filter(kind=Character.Kind.PERSON, **wanted).exclude(number__in=numbers)
    return people.order_by("-last_on_stage", "-number")[:count]


def off_stage_called(turn: Turn, name: str) -> Character | None:
    """An NPC of exactly this name who could come back into the scene."""
    away = [n for n in numbers_called(turn.campaign, name) if str(n) not in turn.campaign.stage]
    if not away:
        return None
    npc = known_npcs(turn.campaign).filter(number__in=away).exclude(turn.game.sheet.fallen).first()
    return turn.watch(npc) if npc else None


def add_to_cast(turn: Turn, character: Character) -> None:
    character.name = checked_name(character.name)
    turn.add_under_a_free_name(character)


def join(turn: Turn, character: Character, *more: Character) -> Entry:
    """A new NPC steps into the scene. A new player character waits to be played."""
    page = page_made_by_link(turn.campaign, character.name)
    joining = (character, *more)
    for place, each in enumerate(joining):
        each.name = checked_name(each.name)
        if page and each is character:
            _replace_page(turn.watch(page), character)
        else:
            each.name = free_name(turn.campaign, each, unsaved=joining[:place])
        turn.add(each)
        if not each.is_player:
            step_in(turn, each)
    meter = character.sheet.meter
    entry = turn.record_event(
        "join_together" if more else "join",
        character,
        what=all_of(map(str, joining)) if more else "",
        figures=character.sheet.figures(),
        meter=(meter.filled, meter.size) if meter else None,
    )
    if page:
        move_links(turn.campaign, page.number, character.number)
    return entry


def _replace_page(page: Page, character: Character) -> None:
    character.notes = "\n\n".join(filter(None, (page.notes, character.notes)))
    character.mentions = page.mentions | character.mentions
    character.picture = page.picture
    page.trashed = True


def enter(turn: Turn, npc: Character, note: str = "") -> Entry:
    if npc.is_player or npc in turn.stage:
        raise Refusal(f"{npc.name} is already in the scene.")
    if npc.fate == Character.Fate.GONE:
        npc.fate = Character.Fate.ALIVE
    step_in(turn, npc)
    return turn.record_event("enter", npc, note)


def leave(turn: Turn, npc: Character, note: str = "") -> Entry:
    if npc not in turn.stage:
        raise Refusal(f"{npc.name} is not among the NPCs in this scene.")
    send_off(turn, [npc])
    return turn.record_event("leave", npc, note)


def play(turn: Turn, character: Character, note: str = "") -> Entry:
    """An NPC who is played becomes a player character: a sidekick can carry on the story."""
    if character is turn.hero:
        raise Refusal(f"You are already playing {character.name}.")
    if not character.is_player:
        character.role, character.fate = Character.Role.PLAYER, Character.Fate.ALIVE
        character.sheet.make_playable()
    send_off(turn, [character])
    turn.campaign.active = character.number
    return turn.record_event("play", character, note)


def send_off(turn: Turn, npcs: Iterable[Character]) -> None:
    for npc in npcs:
        turn.campaign.stage.pop(str(npc.number), None)


def step_in(turn: Turn, npc: Character) -> None:
    turn.campaign.stage[str(npc.number)] = {}
    npc.last_on_stage = turn.campaign.last_entry + 1


def _present(turn: Turn, typed: str) -> Iterable[Choice]:
    return [Choice(npc.name) for npc in turn.stage]


def _absent(turn: Turn, typed: str) -> Iterable[Choice]:
    away = known_npcs(turn.campaign).exclude(number__in=list(turn.campaign.stage))
    return cast_choices(turn, typed, away)


for _name, _does, _read, _choices in (
    ("leave", "An NPC leaves the scene", about_someone(leave, "{} leaves"), _present),
    ("enter", "An NPC comes back", about_someone(enter, "{} enters", is_away=True), _absent),
    ("play", "Change the active character", about_someone(play, "Play {}"), cast_choices),
):
    add_command(
        "cast", Command(name=_name, example="harl", does=_does, read=_read, search=_choices)
    )
