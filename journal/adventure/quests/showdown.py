"""The showdown: a run of checks in which leads are spent, or else a fight."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from characters.figures import Figure, define_figures, figure
from characters.models import Character
from journal.adventure.company import is_standing
from journal.adventure.foes import challenges_against, foes_in_the_way, steps_against
from journal.adventure.quests.legwork import Legwork, present_beat, tell_next_beat
from journal.adventure.quests.making import as_a_foe
from journal.adventure.quests.quest import Quest
from journal.adventure.quests.stages import (
    Result,
    is_on_the_move,
    is_there,
    stage_kind,
    way_there,
)
from journal.interfaces.narration import define_tellings
from journal.interfaces.offers import Offer
from journal.models import Entry
from journal.play.actions import cast
from journal.play.challenges import Challenge
from journal.play.memory import one_of
from rolls.adventures.outlines import Beat, Fighting
from rolls.names import in_a_sentence, shorten
from rolls.odds import percent

define_figures(
    {
        "lead_spent": "A lead is spent: {text}.",
        "second_try": "It is a setback, but you are far enough ahead for one more try.",
        "no_better": "The second try goes no better, and there will not be a third.",
        "comes_to_blows": "It comes to blows.",
        "well_prepared": "You know more than {text} thinks.",
    }
)
define_tellings({"lead_spent": ""})

# Kept among what has been done in an adventure.
BLOWS = "blows"  # The showdown has come to a fight.
OUTDONE = "outdone"  # It is lost.
GOT_PAST = "got past"  # The foe was slipped past, which only a game without fights allows.
OWN_SHEET = "own sheet"  # The opponent was in the cast already, and is not made a boss.
_TRIED_AGAIN = "tried again"
_LEADS_FOR_ADVANTAGE = 2
_AT_STAKE = "a K.O. loses the adventure"
_SAVED = (
    "But you have not come unprepared.",
    "Then you remember what you found out.",
    "It is as well that you asked about beforehand.",
    "You had heard enough to see that coming.",
    "For a moment that looks like the end of it. It is not.",
    "Something that you learnt earlier comes to your help.",
    "Anyone who had done less homework would be finished.",
    "But you know one thing more than they do.",
    "The time that you spent asking questions is paid back at once.",
    "You had allowed for that.",
    "It would have been enough, against somebody who had come straight here.",
    "There is just time to use what you know.",
)


@stage_kind("showdown")
class Showdown(Legwork):
    """Every check must be made, and a lead makes good a failure. One who fights can be fought."""

    dc, difficulty = 11, "medium"

    def begin(self, quest: Quest) -> list[Figure]:
        quest.bring_in(quest.stage.who or "")
        _make_ready(quest)
        return super().begin(quest)

    def result(self, quest: Quest) -> Result:
        if quest.has(OUTDONE):
            return "lost"
        foe = quest.faced
        is_over = foe is None or not is_standing(foe) or quest.has(GOT_PAST)
        is_won_over = foe and quest.has(BLOWS) and not foe.is_hostile_foe
        return "won" if is_over or is_won_over else super().result(quest)

    def steps(self, quest: Quest) -> list[Offer]:
        turn, foe = quest.turn, quest.faced
        if foe is None or is_on_the_move(quest) or not is_there(quest):
            return way_there(quest)
        if foe in foes_in_the_way(turn):
            steps = map(_with_stakes, steps_against(turn, foe, self.challenges(quest)))
            return sorted(steps, key=lambda step: step.line == "/flee")  # This is the last stand.
        if not _fighting(quest):
            return super().steps(quest)
        name = shorten(in_a_sentence(foe.name), 30)
        if quest.has(BLOWS):  # The party has fled.
            rest = list(turn.game.ways_to_recover(turn))
            again = Offer(f"Face {name} again", "/adventure fight", remark=_AT_STAKE)
            return [*rest, again] if turn.hero.sheet.is_badly_hurt else [again, *rest]
        tries = super().steps(quest)
        fight = Offer(f"Fight {name}{_odds(quest, foe)}", "/adventure fight", remark=_AT_STAKE)
        if quest.stage.favours == "blows" and not quest.adventure.beat:
            return [fight, *tries]
        return [*tries, fight]

    def challenges(self, quest: Quest) -> Iterable[Challenge]:
        foe = quest.faced
        if foe and foe in foes_in_the_way(quest.turn):
            return challenges_against(
                quest.turn,
                foe,
                is_master=True,
                is_last_stand=True,
                once_past=lambda way: quest.mark(GOT_PAST),
            )
        return [] if quest.has(BLOWS) else super().challenges(quest)

    def stakes(self, quest: Quest) -> str:
        if quest.adventure.leads:
            return "or spend a lead"
        if _fighting(quest):
            return "or it comes to blows"
        return "with time for one more try" if _has_time_in_hand(quest) else "or all is lost"

    def resolving(self, quest: Quest, beat: Beat) -> Callable[[bool], list[Figure]]:
        def resolve(succeeded: bool) -> list[Figure]:
            this_one_again = f"{_TRIED_AGAIN} {quest.adventure.beat}"
            if succeeded:
                return [*quest.tell(beat.success), *tell_next_beat(quest)]
            told = [figure("no_better")] if quest.has(this_one_again) else quest.tell(beat.failure)
            if not quest.adventure.leads:
                if _fighting(quest):
                    return [*told, *_come_to_blows(quest)]
                if _has_time_in_hand(quest):
                    quest.mark(_TRIED_AGAIN)
                    quest.mark(this_one_again)
                    return [*told, figure("second_try")]
                quest.mark(OUTDONE)
                return told
            told.append(one_of(quest.turn, _SAVED))
            told.append(figure("lead_spent", text=quest.adventure.leads.pop(0)))
            return [*told, *quest.tell(beat.success), *tell_next_beat(quest)]

        return resolve

    def knocked_out(self, quest: Quest) -> list[Figure]:
        if not quest.has(BLOWS):
            return super().knocked_out(quest)
        quest.mark(OUTDONE)
        return []

    def finish(self, quest: Quest) -> list[Figure]:
        foe, told = quest.faced, []
        if foe and self.result(quest) == "won":
            if present_beat(quest):
                last_beat = quest.stage.beats[-1].success
                told = quest.tell(quest.stage.beaten if foe.sheet.has_fallen else last_beat)
            # Where the outline tells how a beaten foe ends, a fall in the fight was not a death.
            if not foe.is_player and (is_standing(foe) or told):
                is_carried_off = quest.stage.fate == "alive" and foe.sheet.has_fallen
                foe.fate = "gone" if is_carried_off else quest.stage.fate
        return [*told, *super().finish(quest)]


def _odds(quest: Quest, foe: Character) -> str:
    """Of a fight that has not begun, with the advantage that the leads would give."""
    edge = 1 if _is_well_prepared(quest) else 0
    chance = quest.turn.game.chance_to_win(quest.turn, foe, edge)
    return "" if chance is None else f" · {percent(chance)} to win"


def _has_time_in_hand(quest: Quest) -> bool:
    """So that one roll does not undo an evening in which the party has kept ahead of the plan."""
    return not quest.has(_TRIED_AGAIN) and 2 * quest.adventure.filled <= quest.outline.clock


def _is_well_prepared(quest: Quest) -> bool:
    return len(quest.adventure.leads) >= _LEADS_FOR_ADVANTAGE


def _with_stakes(step: Offer) -> Offer:
    """This fight is not like the others, and its buttons say so."""
    if step.line.startswith("/fight"):
        return replace(step, remark=_AT_STAKE)
    if step.line == "/flee":
        return replace(step, remark="you can come back, but the foe will have healed")
    return step


def can_fight(quest: Quest) -> bool:
    foe = quest.faced
    if quest.stage.kind != "showdown" or foe is None or not _fighting(quest):
        return False
    return is_standing(foe) and foe not in quest.turn.stage and is_there(quest)


def start_fight(quest: Quest) -> Entry:
    _make_ready(quest)
    return quest.record("blows", quest.name_of(quest.stage.who or ""), _come_to_blows(quest))


def _make_ready(quest: Quest) -> None:
    """A boss for the hero's present Level, and whole again if the party has run away."""
    foe, fighting = quest.faced, _fighting(quest)
    if foe and fighting and is_standing(foe):
        if not quest.has(OWN_SHEET):
            quest.turn.game.refit(foe, as_a_foe(quest.turn, foe.name, fighting))
        foe.make_foe()


def _come_to_blows(quest: Quest) -> list[Figure]:
    """Leads that are left give the advantage."""
    foe, told = quest.faced, [figure("comes_to_blows")]
    assert foe
    quest.mark(BLOWS)
    foe.make_foe()
    cast.step_in(quest.turn, foe)
    if _is_well_prepared(quest):
        told.append(figure("well_prepared", text=in_a_sentence(foe.name)))
        told += quest.turn.game.set_edge(quest.turn, foe, 1)
    return told


def _fighting(quest: Quest) -> Fighting | None:
    member = quest.outline.cast.get(quest.stage.who or "")
    return quest.stage.foe or (member.foe if member else None)
