"""The entry for one exchange of blows, or a run of them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Annotated

from pydantic import Field, PlainSerializer

from journal.games.skills.checks import StatName
from journal.games.skills.standing import ways_to_fight
from journal.interfaces.cards import Card, CardLine, Tone
from journal.interfaces.changes import Change
from journal.interfaces.facts import Chance, Count, Edge, Facts, Who, details
from journal.interfaces.game import Game
from journal.interfaces.highlights import MINOR_LOSS, MINOR_WIN, Highlight
from journal.interfaces.narration import Narration, sentence
from journal.interfaces.offers import Offer, table_for
from journal.ledger.turn import Turn
from journal.models import Entry
from rolls.dice import Die, total
from rolls.fights import Exchange, Fighter, ac_against, hits
from rolls.foes import TRICKS
from rolls.names import in_a_sentence
from rolls.odds import percent
from rolls.schema import Schema
from rolls.traits import EDGES

_TRICK_ACTS = {
    "quick": "it struck first",
    "calls": "another comes to its call",
    "tough": "the blow does it no harm",
}
_ENDINGS = {
    "won": (
        "The fight goes your way.",
        "You fight, and have the better of it.",
        "It ends as you meant it to, and you put up your weapon.",
        "There is a fight, and you walk away from it.",
    ),
    "hurt": (
        "You are hurt before it is over, but you are the one left standing.",
        "You win the fight, and will feel it tomorrow.",
        "You give a little more than you get, and it is enough.",
        "It costs you some blood, but you finish it.",
    ),
    "barely": (
        "You win the fight, and could not have stood another blow.",
        "You win, though for a while afterwards it is hard to tell.",
    ),
    "lost": ("You fight, and are struck down.", "You do not see the blow that ends it."),
    "both": ("The last two blows land together, and you both go down.",),
}


# By the names of its values. Left alone, a named tuple would be stored as a bare list.
_StoredFighter = Annotated[Fighter, PlainSerializer(lambda fighter: fighter._asdict())]


def _against(face: int, striker: Fighter, target: Fighter) -> str:
    return f"{'hits' if hits(face, striker, target) else 'misses'} AC {ac_against(striker, target)}"


class Round(Schema):
    exchange: Exchange
    # Afterwards:
    hero_endurance: Count
    foe_endurance: Count
    chance_to_win: Chance

    @property
    def is_last(self) -> bool:
        return not (self.hero_endurance and self.foe_endurance)


class Fight(Facts):
    kind = "fight"
    redraws_stage = True  # Even two misses say who is being fought.

    who: Who
    foe: Who
    stat: StatName
    edge: Edge
    # Beforehand:
    hero: _StoredFighter
    enemy: _StoredFighter
    chance_to_win: Chance
    rounds: tuple[Round, ...] = Field(min_length=1)

    def present(self, text: str) -> Card:
        last = self.rounds[-1]
        verdict, tone = self._outcome()
        odds = f"{percent(self.chance_to_win)} to win"
        if not last.is_last:
            odds = f"now {percent(last.chance_to_win)} to win"
        card = Card(
            "roll",
            text or f"{self.who.name} fights {in_a_sentence(self.foe.name)}",
            source="check",
            term="Fight",
            topic="fights",
            verdict=verdict,
            tone=tone,
        )
        edge, thrown = EDGES[self.edge] if self.edge else "", tuple(self.thrown())
        if len(self.rounds) == 1:
            return replace(
                card,
                detail=details(edge, self._blows(last.exchange), odds, dice=thrown),
                working=self._working(last.exchange),
                note=details(edge, odds, dice=thrown),
                dice=last.exchange.attack,
                foe_dice=last.exchange.foe_dice,
            )
        return replace(
            card,
            detail=details(edge, odds, dice=thrown),
            lines=tuple(map(self._line, self.rounds)),
            unfolds=f"{len(self.rounds)} exchanges",
        )

    def narrate(self, text: str) -> Narration:
        """An exchange that settles nothing is told only if the player gave it words."""
        last = self.rounds[-1]
        if not last.is_last:
            return Narration(("It is not over.",), lead=sentence(text)) if text else Narration()
        if not last.hero_endurance:
            ending = "lost" if last.foe_endurance else "both"
        elif last.hero_endurance < self.hero.endurance:
            ending = "barely" if last.hero_endurance == 1 else "hurt"
        else:
            ending = "won"
        # The foe chooses the words, so that fights differ and each always reads the same.
        wordings = _ENDINGS[ending]
        story = wordings[self.foe.number % len(wordings)]
        return Narration((story,), lead=sentence(text))

    def with_changes(self, card: Card, changes: list[Change], game: Game) -> Card:
        card = super().with_changes(card, changes, game)
        level = next((change.after for change in changes if change.field == "level"), None)
        return replace(card, verdict=f"{card.verdict}, and Level {level}") if level else card

    def next_steps(self, turn: Turn, entry: Entry) -> Iterable[Offer]:
        yield from ways_to_fight(turn, self.foe.number, self.stat)
        is_won = self.rounds[-1].hero_endurance and not self.rounds[-1].foe_endurance
        if is_won and not self.aftermath:  # Or else it has yielded its loot already.
            yield from table_for(turn.library, "loot")

    def thrown(self) -> Iterable[Die]:
        return [die for r in self.rounds for die in (*r.exchange.attack, *r.exchange.foe_dice)]

    def subjects(self) -> Iterable[int]:
        return [self.who.number, self.foe.number]

    def highlights(self) -> Iterable[Highlight]:
        if not self.rounds[-1].foe_endurance:
            yield MINOR_WIN.saying(f"{self.who.name} beats {in_a_sentence(self.foe.name)}")
        if not self.rounds[-1].hero_endurance:
            yield MINOR_LOSS.saying(f"{self.who.name} falls to {in_a_sentence(self.foe.name)}")
        yield from super().highlights()

    def _outcome(self) -> tuple[str, Tone]:
        last = self.rounds[-1]
        if not last.hero_endurance:
            return "K.O." if last.foe_endurance else "Both fall", "bad"
        if not last.foe_endurance:
            return "Victory", "good"
        if len(self.rounds) > 1:
            return "On the brink", "bad"
        if last.exchange.dealt:
            return ("Both hit", "") if last.exchange.taken else ("Hit", "good")
        if last.exchange.taken:
            return "Wounded", "bad"
        is_turned = last.exchange.warded or hits(total(last.exchange.attack), self.hero, self.enemy)
        return "No harm done" if is_turned else "Both miss", ""

    def _blows(self, exchange: Exchange) -> str:
        hero, enemy, face = self.hero, self.enemy, total(exchange.attack)
        name = in_a_sentence(self.foe.name)
        whose = f"{name}’" if name.endswith("s") else f"{name}’s"
        attack = f"{face} + {self.stat.capitalize()} {hero.bonus} {_against(face, hero, enemy)}"
        ripostes = [
            f"{whose} {die.face} + {enemy.bonus} {_against(die.face, enemy, hero)}"
            for die in exchange.foe_dice
            if not die.dropped
        ]
        return "; ".join((attack, *ripostes, *self._turns(exchange)))

    def _turns(self, exchange: Exchange) -> Iterator[str]:
        """What a ward or a trick did in it."""
        trick = self.enemy.trick
        if exchange.warded:
            yield "the ward holds"
        if exchange.mended:
            yield f"it mends {exchange.mended}"
        elif exchange.trick_acts and trick and TRICKS[trick].condition:
            yield f"you are {TRICKS[trick].condition}"
        elif exchange.trick_acts and trick in _TRICK_ACTS and (trick != "quick" or exchange.second):
            yield _TRICK_ACTS[trick]

    def _working(self, exchange: Exchange) -> str:
        attack, hero, enemy = total(exchange.attack), self.hero, self.enemy
        ripostes = "".join(
            f", foe {face}+{enemy.bonus}={face + enemy.bonus} vs AC {ac_against(enemy, hero)}"
            for face in (die.face for die in exchange.foe_dice if not die.dropped)
        )
        return (
            f"{attack}+{self.stat.capitalize()} {hero.bonus}={attack + hero.bonus} vs AC {enemy.ac}"
            f"{ripostes}"
        )

    def _line(self, fought: Round) -> CardLine:
        odds = "" if fought.is_last else f"{percent(fought.chance_to_win)} to win"
        state = f"endurance {fought.hero_endurance} to {fought.foe_endurance}"
        return CardLine(
            details(self._blows(fought.exchange), state, odds),
            dice=fought.exchange.attack,
            foe_dice=fought.exchange.foe_dice,
            working=self._working(fought.exchange),
            note=details(state, odds),
        )
