"""Ending an adventure: the reward, what became of its people, and the hook for the next."""

from typing import Literal

from characters.figures import Figure, define_figures, figure, words
from characters.models import Character
from journal.adventure.finds import take_if_it_fits
from journal.adventure.quests.beginning import choose_outline
from journal.adventure.quests.making import someone_known
from journal.adventure.quests.quest import TWIST, Quest
from journal.adventure.quests.stages import STAGES, Result
from journal.adventure.region.markets import restock_markets
from journal.adventure.whereabouts import ADVENTURE
from journal.entries.events import define_event
from journal.interfaces.narration import define_tellings
from journal.models import Entry, Thread
from journal.play.actions import cast
from journal.play.actions.threads import namesake
from rolls.adventures.outlines import Outline, filled_in
from rolls.names import in_a_sentence
from rolls.tables.memory import Mention

_FATES = {
    "ends_an_ally": "Now an ally: {text}.",
    "ends_dead": "Dead: {text}.",
    "ends_gone": "Gone: {text}.",
    "at_large": "Still at large: {text}.",
    "keepsake": "Yours to keep: {text}.",
}
define_figures(_FATES)
define_tellings(dict.fromkeys(_FATES, ""))
define_figures(
    {
        "home_again": "{text} is home again, and does not want to talk about it yet.",
        "not_home": "{text} has not come back.",
        "given_up": "It is left as it stands.",
        "missed_twist": "The twist: {text}",
        "missed_stage": "Still to come: {text}",
        "missed_nothing": "You saw all that there was.",
    }
)
define_event("adventure_away", "{who} is put away")

MISSED = "missed"
How = Literal["won", "lost", "abandoned"]


def result_of(quest: Quest) -> Result:
    """Of the whole adventure. A last stage that is won is in time, whatever the clock says."""
    stage = STAGES[quest.stage.kind].result(quest)
    if stage == "won" and quest.is_at_last_stage:
        return "won"
    return "lost" if stage == "lost" or quest.is_too_late else ""


def end(quest: Quest, how: How) -> Entry:
    turn, adventure, outline = quest.turn, quest.adventure, quest.outline
    seen = STAGES[quest.stage.kind].finish(quest)
    if how == "won":
        for stage in outline.stage:
            STAGES[stage.kind].settle(quest, stage)
    adventure.status, adventure.ended_at = how, turn.campaign.last_entry + 1
    cast.send_off(turn, filter(None, map(quest.person, outline.cast)))
    if how == "abandoned":
        seen.append(figure("given_up"))
    else:
        home = "far" if quest.stage.place == "far" and quest.is_at_last_stage else "town"
        seen += _go_home(quest, home)
        seen += quest.tell(outline.won if how == "won" else outline.lost)
    seen += _free_captives(quest) if how == "won" else _still_held(quest)
    if how == "won" and adventure.reward:
        seen += turn.game.pay(turn, adventure.reward)
    seen += _fates(quest)
    if thread := turn.find(Thread, adventure.parts.get("thread", 0)):
        thread.status = "abandoned" if how == "abandoned" else "closed"
    restock_markets(turn)
    if not (how == "won" and outline.is_finale):
        seen += _hook(quest)

    if how == "won" and outline.keepsake and not adventure.reward:
        facts = quest.facts(how, adventure.goal, [*seen, figure("keepsake", text=outline.keepsake)])
        turn.amend = lambda _: facts  # The game's entry for the gear becomes the ending.
        if entry := take_if_it_fits(turn, outline.keepsake):
            return entry
        turn.amend = None
    return quest.record(how, adventure.goal, seen)


def _go_home(quest: Quest, role: str) -> list[Figure]:
    was_at = quest.place_reached
    quest.cut_to(role)
    return quest.cut_since(was_at)


def _captives(quest: Quest) -> list[Character]:
    found = (quest.turn.find(Character, number) for number in quest.adventure.captives)
    return [person for person in found if person and person.fate == Character.Fate.GONE]


def _free_captives(quest: Quest) -> list[Figure]:
    freed = _captives(quest)
    for person in freed:
        person.fate, person.standing = Character.Fate.ALIVE, Character.Standing.ALLY
    return [figure("home_again", text=person.name) for person in freed]


def _still_held(quest: Quest) -> list[Figure]:
    return [figure("not_home", text=person.name) for person in _captives(quest)]


def _fates(quest: Quest) -> list[Figure]:
    """Of the patron and the villain."""
    told, patron, villain = [], quest.person("patron"), quest.person(quest.villain_role)
    is_neutral = patron and patron.standing == Character.Standing.NEUTRAL
    if patron and is_neutral and quest.adventure.status == "won":
        patron.standing = Character.Standing.ALLY
        told.append(figure("ends_an_ally", text=patron.name))
    if villain:
        key = {"dead": "ends_dead", "gone": "ends_gone"}.get(villain.fate, "at_large")
        told.append(figure(key, text=villain.name))
    return told


def _hook(quest: Quest) -> list[Figure]:
    """Someone from this adventure brings word of the next, unless word has come already."""
    turn, adventure = quest.turn, quest.adventure
    if adventure.sequel:
        return []
    sequel = choose_outline(turn)
    if sequel is None:
        return []
    adventure.sequel = sequel.name
    if sequel.question and not namesake(turn, sequel.question):
        adventure.parts["next_thread"] = turn.add(Thread(name=sequel.question)).number
    return _word_of(quest, sequel)


def _word_of(quest: Quest, sequel: Outline) -> list[Figure]:
    if not sequel.hook:
        return []
    patron = quest.person("patron")
    bearer = patron if patron and _can_bring_word(patron, sequel) else someone_known(quest)
    quest.adventure.parts["go_between"] = bearer.number
    quest.mentions.append(Mention(in_a_sentence(bearer.name), bearer.number))
    names = {
        "friend": bearer.name,
        "town": quest.atlas.known.here.name,
        "last": quest.name_of(quest.villain_role),
    }
    return [words(filled_in(sequel.hook, names.__getitem__))]


def _can_bring_word(patron: Character, sequel: Outline) -> bool:
    """A living ally, who has no part of their own in the sequel."""
    if patron.is_player or patron.fate != Character.Fate.ALIVE:
        return False
    has_a_part = any(patron.name in member.names for member in sequel.cast.values())
    return patron.standing == Character.Standing.ALLY and not has_a_part


def show_missed(quest: Quest) -> Entry:
    outline, reached, seen = quest.outline, quest.adventure.reached, []
    quest.mark(MISSED)

    def as_written(text: str) -> str:
        """With a name for someone who never came into it."""
        unmet = {r: m.names[0] for r, m in outline.cast.items() if r not in quest.adventure.parts}
        return filled_in(text, lambda role: unmet.get(role) or quest.name_of(role))

    for place, stage in enumerate(outline.stage):
        if place > reached and stage.text:
            seen.append(figure("missed_stage", text=as_written(stage.text)))
        seen += STAGES[stage.kind].missed(quest, stage)
    if outline.twist and not quest.has(TWIST):
        seen.append(figure("missed_twist", text=as_written(outline.twist.reveal)))
    return quest.record("missed", quest.adventure.goal, seen or [figure("missed_nothing")])


def put_away(quest: Quest) -> Entry:
    del quest.turn.campaign.whereabouts[ADVENTURE]
    return quest.turn.record_event("adventure_away", quest.adventure)
