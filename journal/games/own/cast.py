"""`/npc` and `/foe`."""

from collections.abc import Iterable
from operator import attrgetter

from characters.inputs import PhraseField
from journal.entries.names import free_name
from journal.games.own.moving import rules_of
from journal.ledger.turn import Turn
from journal.models import Entry
from journal.play.actions import cast
from journal.play.commands import Choice, Command, Done, Plan
from journal.play.forms import ActionForm
from journal.play.moves.tracks import open_track
from journal.text.line import CommandLine
from journal.text.mentions import without_brackets
from rolls.games.rules import USUAL_RANK, Rules
from rolls.names import checked_name, fold, matching

_NAME = attrgetter("name")


def _bring_in(turn: Turn, name: str, concept: str) -> Plan:
    """Someone of that name who is off stage comes back."""
    if not concept and (known := cast.off_stage_called(turn, name)):
        return Plan([f"{known.name} comes back"], lambda: cast.enter(turn, known))
    npc = turn.game.new_npc(checked_name(name))
    npc.concept = checked_name(concept, "description") if concept else ""
    return Plan([f"{npc.name} joins the scene", npc.concept], lambda: cast.join(turn, npc))


def _read_npc(turn: Turn, line: CommandLine) -> Plan:
    return _bring_in(turn, *line.halves())


class NpcForm(ActionForm):
    name = PhraseField(label="Name")
    concept = PhraseField(label="In a few words", required=False)

    def act(self, turn: Turn) -> Done:
        return _bring_in(turn, self.cleaned_data["name"], self.cleaned_data["concept"]).run()


def _read_foe(turn: Turn, line: CommandLine) -> Plan:
    """One of the game's, if the name is exactly one's or a word of only one."""
    rules = rules_of(turn)
    name, concept = line.halves()
    kind, rank = rules.fight_track, ""
    for each in kind.ranks if kind else ():
        if fold(name).endswith(f" {fold(each.name)}"):
            name, rank = name.rsplit(maxsplit=len(each.name.split()))[0], each.name
        elif not rank and fold(concept) == fold(each.name):
            rank, concept = each.name, ""
    found = matching(name, rules.foes, _NAME)
    is_theirs = len(found) == 1 and (name.islower() or fold(name) == fold(found[0].name))
    known = found[0] if is_theirs else None
    foe = turn.game.new_npc(checked_name(known.name if known else name))
    foe.make_foe()
    if known:
        paragraphs = (without_brackets(known.text), known.credit or rules.credit)
        foe.concept, foe.notes = known.concept, "\n\n".join(filter(None, paragraphs))
    if concept:
        foe.concept = checked_name(concept, "description")
    rank = rank or (kind.rank_at(known.rank if known else USUAL_RANK) if kind else "")

    def run() -> Entry:
        if kind:
            foe.name = free_name(turn.campaign, foe)
            open_track(turn, kind, rank, foe.name)
        return cast.join(turn, foe)

    return Plan([f"{foe.name} joins the scene", rank, foe.concept], run)


def _foe_choices(turn: Turn) -> Iterable[Choice]:
    return [Choice(foe.name, foe.group) for foe in rules_of(turn).foes]


def commands(rules: Rules) -> list[Command]:
    rank = f" {rules.fight_track.rank_at(USUAL_RANK).lower()}" if rules.fight_track else ""
    return [
        Command(
            name="npc",
            example="Harl: Net-fighter",
            does="A new NPC joins the scene",
            read=_read_npc,
        ),
        Command(
            name="foe",
            example=f"Ghoul{rank}",
            does="A foe joins the scene",
            read=_read_foe,
            choices=_foe_choices,
        ),
    ]
