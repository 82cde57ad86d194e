"""Stages that are a run of checks for leads: in a town, or in a parley."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from characters.figures import Figure, define_figures, figure
from characters.models import Character
from journal.adventure.company import is_standing
from journal.adventure.foes import foes_in_the_way, likeliest_first
from journal.adventure.quests import opposition
from journal.adventure.quests.quest import Quest
from journal.adventure.quests.stages import (
    Result,
    StageKind,
    is_on_the_move,
    is_there,
    stage_kind,
    way_there,
)
from journal.interfaces.highlights import MINOR_FIND, highlight_figures
from journal.interfaces.narration import define_tellings
from journal.interfaces.offers import Offer
from journal.play.actions import cast
from journal.play.challenges import Challenge, offer_to_try, or_else
from rolls.adventures.outlines import Beat, Stage
from rolls.tables.values import SuggestedCheck

define_figures({"lead_gained": "A lead: {text}.", "lead_missed": "What you did not learn: {text}"})
define_tellings({"lead_gained": ""})
highlight_figures({"lead_gained": MINOR_FIND.within("adventure")})


@stage_kind("town", "parley")
class Legwork(StageKind):
    """A success gains a lead, and a failure gives the opposition time. Either way it goes on."""

    dc, difficulty = 10, "medium"

    def begin(self, quest: Quest) -> list[Figure]:
        super().begin(quest)
        person = quest.bring_in(quest.stage.who) if quest.stage.who else None
        if isinstance(person, Character) and not person.is_hostile_foe:
            step_in_if_alive(quest, person)
        return quest.tell(quest.stage.beats[0].text)

    def result(self, quest: Quest) -> Result:
        return "" if present_beat(quest) else "won"

    def steps(self, quest: Quest) -> list[Offer]:
        turn = quest.turn
        if tries := likeliest_first(turn, self.challenges(quest)):
            return [offer_to_try(turn, each) for each in tries]
        return [replace(way, remark="unfinished business") for way in way_there(quest)]

    def challenges(self, quest: Quest) -> Iterable[Challenge]:
        beat = present_beat(quest)
        if not beat or is_on_the_move(quest) or not is_there(quest) or foes_in_the_way(quest.turn):
            return []
        resolve, stakes = self.resolving(quest, beat), self.stakes(quest)
        who = quest.adventure.parts.get(quest.stage.who)
        involves = (quest.adventure.number, *([who] if who else []))
        return [
            Challenge(skill, self._check(quest, skill, action), resolve, stakes, involves)
            for skill, action in beat.ways.items()
        ]

    def stakes(self, quest: Quest) -> str:
        return or_else(opposition.price(quest))

    def resolving(self, quest: Quest, beat: Beat) -> Callable[[bool], list[Figure]]:
        def resolve(succeeded: bool) -> list[Figure]:
            told = quest.tell(beat.success if succeeded else beat.failure)
            if not succeeded:
                quest.mark(f"failed {quest.adventure.stage} {quest.adventure.beat}")
                told += opposition.advance(quest)
            elif beat.lead:
                quest.adventure.leads.append(beat.lead)
                told.append(figure("lead_gained", text=beat.lead))
            return [*told, *tell_next_beat(quest)]

        return resolve

    def finish(self, quest: Quest) -> list[Figure]:
        if person := quest.faced:
            cast.send_off(quest.turn, [person])
        return []

    def missed(self, quest: Quest, stage: Stage) -> list[Figure]:
        place = quest.outline.stage.index(stage)
        failed = (b for n, b in enumerate(stage.beats) if quest.has(f"failed {place} {n}"))
        return [figure("lead_missed", text=quest.label(beat.success)) for beat in failed]

    def _check(self, quest: Quest, skill: str, action: str) -> SuggestedCheck:
        return SuggestedCheck(quest.label(action), skill, self.dc, self.difficulty)


def step_in_if_alive(quest: Quest, person: Character) -> None:
    if is_standing(person) and person not in quest.turn.stage:
        cast.step_in(quest.turn, person)


def present_beat(quest: Quest) -> Beat | None:
    beats = quest.stage.beats
    return beats[quest.adventure.beat] if quest.adventure.beat < len(beats) else None


def tell_next_beat(quest: Quest) -> list[Figure]:
    quest.adventure.beat += 1
    beat = present_beat(quest)
    return quest.tell(beat.text) if beat and not quest.is_too_late else []
