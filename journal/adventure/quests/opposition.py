"""The opposition's clock: what moves it, and what is done as it fills."""

from characters.figures import Figure, define_figures, figure, words
from characters.models import Character
from journal.adventure.quests.quest import Quest
from journal.entries.events import define_news
from journal.interfaces.highlights import LOST, highlight_figures
from journal.interfaces.narration import define_tellings
from journal.play.actions import cast
from journal.play.memory import CampaignMemory
from rolls.dice import pick
from rolls.names import in_a_sentence, shorten
from rolls.tables.rolling import roll

define_figures(
    {
        "plan_moves": "{text}’s plan: {0} of {1}.",
        "plan_complete": "{text}’s plan is complete. You are too late.",
        "meanwhile": "Meanwhile: {text}",
        "held": "Held by the opposition: {text}.",
    }
)
define_tellings({"held": "", "plan_complete": "It is too late."})
define_news("meanwhile")
highlight_figures({"held": LOST})

LAST_DELAY = "the adventure is lost"


def whose_plan(quest: Quest) -> str:
    name = quest.name_of(quest.villain_role)
    return shorten(name[:1].upper() + name[1:], 40)


def is_leaderless(quest: Quest) -> bool:
    """The plan of a real opponent who is dead moves no further. A scapegoat's death is no help."""
    twist = quest.outline.twist
    maker = quest.person(twist.unmasks if twist and twist.unmasks else "opponent")
    return maker is not None and maker.fate == Character.Fate.DEAD


def price(quest: Quest) -> str:
    """Of one more delay."""
    left = quest.outline.clock - quest.adventure.filled
    if left <= 0 or is_leaderless(quest):
        return ""
    if left == 1:
        return LAST_DELAY
    return f"{in_a_sentence(whose_plan(quest))} gains time"


def advance(quest: Quest) -> list[Figure]:
    adventure, outline = quest.adventure, quest.outline
    if quest.is_too_late or is_leaderless(quest):
        return []
    adventure.filled += 1
    if quest.is_too_late:
        return [figure("plan_complete", text=whose_plan(quest))]
    told = [figure("plan_moves", adventure.filled, outline.clock, text=whose_plan(quest))]
    act = outline.act_at(adventure.filled)
    if act is None:
        return told
    if act.does != "take_friend":
        return [*told, figure("meanwhile", text=quest.fill(act.text))]
    friend = quest.bring_in("friend")
    if isinstance(friend, Character) and _can_be_taken(quest, friend):
        friend.fate = Character.Fate.GONE
        adventure.captives.append(friend.number)
        cast.send_off(quest.turn, [friend])
        told += [figure("meanwhile", text=quest.fill(act.text)), figure("held", text=friend.name)]
    return told


def _can_be_taken(quest: Quest, friend: Character) -> bool:
    is_alive = friend.fate == Character.Fate.ALIVE
    return is_alive and not friend.is_player and friend not in quest.turn.stage


def wake(quest: Quest) -> list[Figure]:
    """After a K.O.: robbed, captured or rescued. To be captured costs twice the time."""
    turn = quest.turn
    role = pick(turn.dice.behind_the_screen(), ("wake_robbed", "wake_captured", "wake_rescued"))
    told = _rolled(quest, role)
    if role == "wake_robbed":
        told += turn.game.rob(turn)
    elif role == "wake_captured":
        # The second delay says where the plan stands, so the first need not.
        told += [each for each in advance(quest) if each.key != "plan_moves"]
    return [*told, *advance(quest)]


def unasked_event(quest: Quest) -> list[Figure]:
    """Its chance is how full the clock is."""
    (die,) = quest.turn.dice.behind_the_screen().roll(quest.outline.clock)
    return _rolled(quest, "unasked_event") if die.face <= quest.adventure.filled else []


def _rolled(quest: Quest, role: str) -> list[Figure]:
    turn = quest.turn
    table = turn.library.with_role(role)
    if table is None:
        return []
    result = roll(turn.library, table, turn.dice.behind_the_screen(), CampaignMemory(turn))
    quest.mentions += [m for part in result.parts for m in part.mentions if m.number]
    return [words(result.summary)]
