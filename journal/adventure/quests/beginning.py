"""Starting an adventure, and going from one stage to the next."""

from typing import Any

from django.db.models import QuerySet

from characters.figures import Figure, define_figures, figure
from characters.models import Character
from journal.adventure.quests.entries import Moment
from journal.adventure.quests.legwork import step_in_if_alive
from journal.adventure.quests.making import as_a_foe, characters_called
from journal.adventure.quests.quest import TWIST, Quest, shown_quest
from journal.adventure.quests.showdown import OWN_SHEET
from journal.adventure.quests.stages import STAGES
from journal.adventure.whereabouts import ADVENTURE
from journal.interfaces.highlights import FOUND, highlight_figures
from journal.ledger.turn import Turn
from journal.models import Adventure, Entry
from journal.play.actions import cast
from journal.play.memory import one_of
from rolls import fights
from rolls.adventures.builtin import outlines_in
from rolls.adventures.order import Played, least_played, next_outline
from rolls.adventures.outlines import Fighting, Member, Outline
from rolls.names import MAX_NAME, shorten
from solorpg.queries import prepared_rows

define_figures({"twist": "{text}"})
highlight_figures({"twist": FOUND})

_INTRODUCTIONS = (
    "{friend} takes you there, and waits outside.",
    "{friend} has gone ahead, to say that you are better than you look.",
    "It is as {friend} said, only more so.",
    "{friend} shows you the way, talking about something else.",
    "{friend} has told them all about the last time, with improvements.",
    "{friend} is there before you, and has been promising things in your name.",
    "You are expected. {friend} has seen to that.",
    "{friend} wishes you luck, and then does it again.",
    "By the time that {friend} has finished explaining, there is a small crowd.",
    "{friend} would come too, but for a number of reasons.",
    "{friend} has written it all down for you, on both sides of the paper.",
    "For once, {friend} has not exaggerated.",
)


def played_in(turn: Turn) -> list[Played]:
    # The one on show may have ended in this very turn.
    shown = shown_quest(turn)
    statuses = {shown.adventure.number: shown.adventure.status} if shown else {}
    return [
        Played(str(name), arc or 0, statuses.get(number, status) == Adventure.Status.WON)
        for number, name, arc, status in _played(turn.campaign.pk)
    ]


@prepared_rows
def _played(campaign_id: int) -> QuerySet[Adventure, Any]:
    earlier = Adventure.objects.in_play().filter(campaign=campaign_id).order_by("number")
    return earlier.values_list("number", "plan__name", "plan__arc", "status")


def choose_outline(turn: Turn) -> Outline | None:
    """The campaign's enemy does not come back from the dead."""
    outlines = outlines_in(turn.library)
    # One who keeps coming back has only the one name.
    arc_cast = (member for outline in outlines if outline.arc for member in outline.cast.values())
    names = {member.names[0] for member in arc_cast if len(member.names) == 1}
    met = characters_called(turn.campaign.pk, tuple(names))
    dead = {each.name for each in met if each.fate == Character.Fate.DEAD}
    possible = [each for each in outlines if not (each.arc and dead & _enemies_in(each))]
    return next_outline(
        turn.dice.behind_the_screen(),
        possible,
        played_in(turn),
        is_top_level=turn.game.level_of(turn) >= fights.MAX_LEVEL,
        is_grim=turn.campaign.tone == "grim",
    )


def _enemies_in(outline: Outline) -> set[str]:
    members = outline.cast.items()
    return {member.names[0] for role, member in members if member.is_enemy or role == "opponent"}


def begin(turn: Turn, outline: Outline) -> Entry:
    """Where the last adventure led here, its go-between and its thread carry over."""
    before = shown_quest(turn)
    quest = _new_quest(turn, outline)
    seen: list[Figure] = []
    if before and before.adventure.sequel == outline.name:
        for role, old_role in (("friend", "go_between"), ("thread", "next_thread")):
            if number := before.adventure.parts.get(old_role):
                quest.adventure.parts[role] = number
        if quest.person("friend"):
            seen = quest.tell(one_of(turn, _INTRODUCTIONS).text)
    elif outline.hook and "{last}" not in outline.hook:
        seen = quest.tell(outline.hook)
    return _open(quest, seen, quest.fill(outline.goal))


def begin_own(turn: Turn, goal: str, opponent: Character) -> Entry:
    """An opponent who is in the cast already keeps the sheet that they have."""
    is_new = not opponent.pk
    quest = _new_quest(turn, _open_outline(turn, opponent, None))
    if is_new:
        cast.add_to_cast(turn, opponent)
    else:
        quest.mark(OWN_SHEET)
    opponent.standing = Character.Standing.ENEMY
    quest.adventure.parts["opponent"] = opponent.number
    if thread := turn.campaign.threads.in_play().filter(name=goal, status="open").first():
        quest.adventure.parts["thread"] = thread.number
    return _open(quest, [], goal)


def still_at_large(quest: Quest) -> Character | None:
    """A person who has beaten the party, and can be gone after. An arc's enemies keep to it."""
    villain, member = quest.person(quest.villain_role), quest.outline.cast.get(quest.villain_role)
    if quest.adventure.status == Adventure.Status.WON or quest.outline.arc or not villain:
        return None
    is_person = not member or not member.foe or member.foe.kind in ("", "person")
    is_alive = villain.fate == Character.Fate.ALIVE and not villain.is_player
    return villain if is_person and is_alive else None


def begin_rematch(before: Quest, villain: Character) -> Entry:
    """Whoever the villain holds is still to be freed, and the same hook waits afterwards."""
    turn, member = before.turn, before.outline.cast.get(before.villain_role)
    quest = _new_quest(turn, _open_outline(turn, villain, member.foe if member else None))
    adventure, old = quest.adventure, before.adventure
    adventure.parts["opponent"] = villain.number
    adventure.captives, adventure.sequel = list(old.captives), old.sequel
    if before.has(OWN_SHEET):
        quest.mark(OWN_SHEET)
    adventure.parts |= {r: old.parts[r] for r in ("next_thread", "go_between") if r in old.parts}
    goal = quest.fill(quest.outline.goal)
    captives = (turn.find(Character, number) for number in old.captives)
    if held := next(filter(None, captives), None):
        goal += f", and bring {held.name} home"
    return _open(quest, [], goal)


def _open_outline(turn: Turn, opponent: Character, fighting: Fighting | None) -> Outline:
    outlines = [each for each in outlines_in(turn.library) if each.is_open]
    outline = least_played(turn.dice.behind_the_screen(), outlines, played_in(turn))
    assert outline  # Core has some.
    # It is never chosen by name, and braces in a player's words must not be read as a slot.
    member = Member(names=("The opponent",), concept="An opponent", foe=fighting or Fighting())
    return outline.model_copy(update={"cast": outline.cast | {"opponent": member}})


def _new_quest(turn: Turn, outline: Outline) -> Quest:
    adventure = Adventure(
        name=outline.name, goal=outline.name, plan=outline.model_dump(mode="json")
    )
    adventure.reward = turn.game.reward_at(turn)
    quest = Quest(turn, turn.add_under_a_free_name(adventure))
    turn.campaign.whereabouts[ADVENTURE] = adventure.number
    quest.cut_to("town")
    return quest


def _open(quest: Quest, seen: list[Figure], goal: str) -> Entry:
    quest.adventure.goal = shorten(goal, MAX_NAME)
    for role in ("patron", "opponent"):
        quest.bring_in(role)
    seen += [*quest.tell(*quest.outline.opening), *_begin_stage(quest)]
    return quest.record("opening", quest.adventure.goal, seen)


def next_stage(quest: Quest) -> Entry:
    seen = STAGES[quest.stage.kind].finish(quest)
    quest.adventure.stage, quest.adventure.beat = quest.next_stage_number, 0
    was_at = quest.place_reached
    opening = _begin_stage(quest)
    seen += [*quest.cut_since(was_at), *opening]
    moment: Moment = "showdown" if quest.stage.kind == "showdown" else "stage"
    return quest.record(moment, quest.fill(quest.stage.call), seen)


def _begin_stage(quest: Quest) -> list[Figure]:
    stage, twist, seen = quest.stage, quest.outline.twist, []
    stages_left = len(quest.outline.stage) - 1 - quest.adventure.stage
    if twist and not stages_left and quest.adventure.stage:
        seen.append(_reveal(quest))
    seen += quest.tell(stage.text)
    if twist and stages_left == 1:
        seen += quest.tell(twist.sign)
    seen += STAGES[stage.kind].begin(quest)
    for role in stage.company:
        if isinstance(person := quest.bring_in(role), Character):
            step_in_if_alive(quest, person)
    if henchman := stage.henchman:
        foe = as_a_foe(quest.turn, henchman.name, henchman, "even")
        cast.add_to_cast(quest.turn, foe)
        cast.step_in(quest.turn, foe)
        seen += quest.tell(henchman.text)
    return seen


def _reveal(quest: Quest) -> Figure:
    twist = quest.outline.twist
    assert twist
    quest.mark(TWIST)
    told = figure("twist", text=quest.fill(twist.reveal))
    unmasked = quest.bring_in(twist.unmasks) if twist.unmasks else None
    if isinstance(unmasked, Character):
        unmasked.standing = Character.Standing.ENEMY
        if wronged := quest.person("opponent"):
            wronged.standing = Character.Standing.NEUTRAL
    return told
