"""Commands for NPCs and for who is played."""

import re
from collections.abc import Iterable
from functools import partial

from journal.actions import cast
from journal.commands.base import Choice, Command, Plan
from journal.commands.line import Line
from journal.commands.naming import cast_choices
from journal.commands.sheet import about_someone
from journal.turn import Turn
from rolls.names import fold
from rolls.refusal import Refusal
from rolls.traits import CATEGORIES, NPC_CATEGORIES, NPC_PRESETS


def read_traits(text: str) -> list[tuple[str, str]]:
    """“Net-fighter (trick), Wants her alive”: phrases between commas, with optional kinds."""
    traits = []
    for phrase in filter(None, map(str.strip, re.split(r"[,\n]", text))):
        head, bracket, tail = phrase.rpartition("(")
        kind = fold(tail.removesuffix(")"))
        known = bracket and head.strip() and kind in (*CATEGORIES, *NPC_CATEGORIES)
        traits.append((head, kind) if known else (phrase, ""))
    return traits


def name_and_options(
    line: Line, most: int, words: Iterable[str] = ()
) -> tuple[str, list[str], str]:
    """`Name 2 7: the rest`. Only numbers and `words` count as options."""
    first = line.peek()
    if first.quoted:
        line.skip(first)
    head, *rest = re.split(r"[:\n]", line.rest, maxsplit=1)
    line.rest = ""
    name, options = [first.text] * first.quoted + head.split(), list[str]()
    while len(name) > 1 and len(options) < most:
        if not re.fullmatch(r"-?[0-9]{1,9}", name[-1]) and fold(name[-1]) not in words:
            break
        options.insert(0, fold(name.pop()))
    return " ".join(name), options, "".join(rest)


def _npc(turn: Turn, line: Line) -> Plan:
    name, options, traits = name_and_options(line, 1, NPC_PRESETS)
    if not name:
        raise Refusal("Give the NPC a name: /npc Harl 3: Net-fighter, Wants her alive")
    toughness = options[0] if options else "equal"
    npc = cast.make_npc(
        turn, name, NPC_PRESETS.get(toughness) or int(toughness), read_traits(traits)
    )
    reading = [f"{npc.name} joins the scene", f"endurance {npc.endurance}", *npc.trait_texts]
    return Plan(reading, lambda: cast.join(turn, npc))


def _present(turn: Turn) -> Iterable[Choice]:
    return [Choice(npc.name) for npc in turn.stage]


def _absent(turn: Turn) -> Iterable[Choice]:
    here = {character.name for character in (*turn.stage, *turn.players)}
    return [choice for choice in cast_choices(turn) if choice.name not in here]


COMMANDS = (
    Command("npc", "Harl 3: Net-fighter, Wants her alive", "A new NPC joins the scene", _npc),
    *(
        Command(name, "harl", does, partial(about_someone, act, reads), choices)
        for name, does, act, reads, choices in (
            ("leave", "An NPC leaves the scene", cast.leave, "{} leaves", _present),
            ("enter", "An NPC comes back", cast.enter, "{} enters", _absent),
            ("play", "Change the active character", cast.play, "Play {}", cast_choices),
        )
    ),
)
