"""What to do next in an adventure and between two, its price on time, and its panel."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from characters.figures import Figure, figure, words
from journal.adventure.foes import foes_in_the_way
from journal.adventure.quests import commands, opposition  # noqa: F401 (It adds its command.)
from journal.adventure.quests.beginning import played_in, still_at_large
from journal.adventure.quests.ending import MISSED, result_of
from journal.adventure.quests.quest import Quest, open_quest, shown_quest
from journal.adventure.quests.stages import STAGES, is_on_the_move, way_in_early
from journal.adventure.region.atlas import any_atlas, open_atlas
from journal.adventure.whereabouts import is_in_a_site
from journal.interfaces.offers import Offer
from journal.ledger.turn import Turn
from journal.models import Entry, Thread
from journal.play.actions.tables import rolled_role
from journal.play.calls import ANSWERS, Candidate
from journal.play.challenges import Challenge
from journal.play.guides import GUIDES, Delay, Guide, add_guide
from rolls.adventures.builtin import outlines_in
from rolls.names import in_a_sentence, shorten
from rolls.tables.memory import Mention

_ELSEWHERE = ("/journey", "/site", "/thread", "/town inn", "/town teacher")  # These can wait.
_OFF_THE_PLOT = ("/journey", "/site", "/thread")


@add_guide
class AdventureGuide(Guide):
    rank = 5

    def steps(self, turn: Turn) -> list[Offer]:
        quest = shown_quest(turn)
        if quest is None:
            return []
        if _is_travelling_without_the_map(turn):
            return [Offer("Take the map out, and travel on", "/journey on")]
        if not quest.adventure.is_open:
            return _between(quest, self._steps_of_the_place(turn))
        steps = self._under_way(quest)
        if foes_in_the_way(turn):
            return steps
        # However badly a rest is needed, one that loses the adventure is not the sensible step.
        return sorted(steps, key=lambda step: opposition.LAST_DELAY in step.remark.split(" · "))

    def is_at_an_ending(self, turn: Turn) -> bool:
        quest = open_quest(turn)
        return quest is not None and bool(result_of(quest))

    def _under_way(self, quest: Quest) -> list[Offer]:
        turn = quest.turn
        if result := result_of(quest):
            label = "See it through" if result == "won" else "See what has come of it"
            return [Offer(label, "/adventure on")]
        kind = STAGES[quest.stage.kind]
        if not kind.result(quest):
            if quest.stage.kind == "showdown":
                return kind.steps(quest) or self._steps_of_the_place(turn)
            own = [] if foes_in_the_way(turn) else kind.steps(quest)
            if not own or quest.stage.kind == "site":  # From its door, one may go back to town.
                return [*own, *self._steps_of_the_place(turn)]
            return [*own, *way_in_early(quest), *self._steps_at_hand(turn)]
        if is_on_the_move(quest) or foes_in_the_way(turn):
            return self._steps_of_the_place(turn)
        following = quest.outline.stage[quest.next_stage_number]
        go_on = Offer(quest.label(following.call), "/adventure on")
        at_hand = self._steps_at_hand(turn)
        finds = [step for step in at_hand if step.line == "/take find"]  # Or it is left behind.
        return [*finds, go_on, *at_hand]

    def _steps_at_hand(self, turn: Turn) -> list[Offer]:
        """Those that do not lead away from the story. The map still goes anywhere."""
        steps = self._steps_of_the_place(turn)
        return [step for step in steps if not step.line.startswith(_OFF_THE_PLOT)]

    def _steps_of_the_place(self, turn: Turn) -> list[Offer]:
        below = (guide.steps(turn) for guide in GUIDES if guide.rank > self.rank)
        return next(filter(None, below), None) or _against_a_foe_off_the_map(turn)

    def after(self, turn: Turn, entry: Entry) -> Iterable[Offer]:
        if not shown_quest(turn) and rolled_role(turn, entry) == "adventure":
            yield Offer("Play one out, with a villain and an ending", "/adventure")

    def openings(self, turn: Turn) -> list[Offer]:
        if not turn.campaign.builtin_packs or foes_in_the_way(turn):
            return []
        return [Offer("Start an adventure", "/adventure")]

    def challenges(self, turn: Turn) -> Iterable[Challenge]:
        quest = open_quest(turn)
        if quest is None or result_of(quest):
            return ()
        return STAGES[quest.stage.kind].challenges(quest)

    def is_undecided(self, turn: Turn) -> bool:
        quest = open_quest(turn)
        return quest is not None and not result_of(quest)

    def price_of_time(self, turn: Turn) -> str:
        quest = open_quest(turn)
        return opposition.price(quest) if quest and not result_of(quest) else ""

    def time_passes(self, turn: Turn, delay: Delay) -> list[Figure]:
        quest = open_quest(turn)
        if quest is None or result_of(quest):
            return []
        if delay == "knockout":
            return STAGES[quest.stage.kind].knocked_out(quest)
        return opposition.advance(quest)

    def opens_scene(self, turn: Turn) -> list[Figure]:
        quest = open_quest(turn)
        return opposition.unasked_event(quest) if quest else []

    def pressing(self, turn: Turn) -> list[Figure]:
        quest = open_quest(turn)
        if quest is None:
            return []
        clock = (quest.adventure.filled, quest.outline.clock)
        plan = figure("plan_moves", *clock, text=opposition.whose_plan(quest))
        return [words(quest.adventure.goal), plan]

    def plot(self, turn: Turn) -> dict[str, Any] | None:
        quest = shown_quest(turn)
        if quest is None:
            return None
        adventure, outline = quest.adventure, quest.outline
        reward = turn.game.money(turn, adventure.reward) if adventure.reward else outline.keepsake
        return {
            "adventure": adventure,
            "patron": partial(quest.person, "patron"),  # The map's bar has no need of it.
            "reward": reward,
            "stages": [stage.name for stage in outline.stage[: adventure.reached + 1]],
            "has_more": not quest.is_at_last_stage,
            "villain": quest.person(quest.villain_role),
            "whose_plan": opposition.whose_plan(quest),
            "is_stopped": partial(opposition.is_leaderless, quest),
            "clock": outline.clock,
        }


def _against_a_foe_off_the_map(turn: Turn) -> list[Offer]:
    """With the map put away, no place has any steps for a foe whom the player brings in."""
    foes = foes_in_the_way(turn)
    if not foes:
        return []
    name = shorten(in_a_sentence(foes[0].name), 30)
    get_clear = Offer(f"Send {name} off", f"/leave #{foes[0].number}")
    return [*turn.game.ways_to_fight(turn, foes[0]), get_clear]


def _is_travelling_without_the_map(turn: Turn) -> bool:
    """No stage and no adventure can begin on the road, and a map that is away has no steps."""
    if is_in_a_site(turn) or open_atlas(turn) or foes_in_the_way(turn):
        return False
    atlas = any_atlas(turn)
    return atlas is not None and atlas.is_travelling and not atlas.is_held_up


def _between(quest: Quest, of_the_place: list[Offer]) -> list[Offer]:
    """First what makes the party ready, then the next adventure, and then the rest of town."""
    turn, game = quest.turn, quest.turn.game
    if is_on_the_move(quest) or foes_in_the_way(turn):
        return of_the_place
    errands = [step for step in of_the_place if not step.line.startswith(_ELSEWHERE)]
    first = [
        *game.milestone_since(turn, quest.adventure.ended_at),
        *game.ways_to_recover(turn),
        *game.ways_to_trade(turn),
    ]
    looking_back = [] if quest.has(MISSED) else [Offer("Show what I missed", "/adventure missed")]
    return [*first, *errands[:2], *_what_follows(quest), *looking_back, *of_the_place]


def _what_follows(quest: Quest) -> list[Offer]:
    """A rematch comes first, while there is an outline for one that has not been played."""
    turn = quest.turn
    thread = turn.find(Thread, quest.adventure.parts.get("next_thread", 0))
    onward = Offer("The next adventure", "/adventure", detail=thread.name if thread else "")
    villain = still_at_large(quest)
    if villain is None:
        return [onward]
    name = shorten(in_a_sentence(villain.name), 30)
    rematch = Offer(f"Go after {name}", "/adventure rematch")
    played = {each.name for each in played_in(turn)}
    is_fresh = any(each.is_open and each.name not in played for each in outlines_in(turn.library))
    return [rematch, onward] if is_fresh and not quest.outline.is_open else [onward, rematch]


def _answers(call: str, turn: Turn) -> list[Candidate]:
    quest = open_quest(turn)
    if quest is None:
        return []
    if call == "@prize":
        prize = quest.outline.prize
        is_known = prize and prize.name.casefold() in quest.adventure.goal.casefold()
        return [Candidate(Mention(in_a_sentence(prize.name)))] if prize and is_known else []
    person = quest.person(quest.villain_role if call == "@villain" else "patron")
    if person is None or person.fate != person.Fate.ALIVE:
        return []
    return [Candidate(Mention(in_a_sentence(person.name), person.number))]


ANSWERS.update({call: partial(_answers, call) for call in ("@villain", "@patron", "@prize")})
