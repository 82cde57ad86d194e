"""Getting past a foe, in a site or on the road, and which way of doing so is the sensible one."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import islice

from characters.figures import Figure
from characters.models import Character
from journal.interfaces.offers import Offer
from journal.ledger.turn import Turn
from journal.play.actions.cast import send_off
from journal.play.challenges import Challenge, chance_of, offer_to_try
from journal.play.memory import one_of
from rolls.encounters import Way, ways_against
from rolls.names import in_a_sentence, shorten
from rolls.tables.values import SuggestedCheck

# By the foe's band: a DC and a difficulty.
_TO_GET_PAST = {"minor": (7, "fairly-easy"), "even": (10, "medium"), "boss": (13, "hard")}
_DC_TO_OPEN = {"minor": 7, "even": 9, "boss": 11}
_FIGHT = "fight"
_OTHER_FOES_SHOWN = 2
_WORTH_A_FIGHT = Fraction(1, 2)

# A foe may be a person, a pack or a machine, so these do without its name and its pronoun.
_BLOW_LANDS = (
    "You have the better of it, but it is not over.",
    "That one is felt.",
    "You gain a yard, and keep it.",
    "You use what is to hand, and it breaks in a good cause.",
    "The same move comes twice, and the second time you are ready.",
    "You go in low, which was not expected.",
    "It is not pretty, but it lands.",
    "You give ground until the footing is yours, and then stop giving it.",
)
_BLOW_FELLS = (
    "That ends it.",
    "It is over, and very quiet.",
    "You draw back for another, and find that there is no need.",
    "You step aside at the last moment, and the ground does the rest.",
    "There is an opening, a small one, and you put everything through it.",
    "One of you is still standing. It takes a moment to be sure which.",
)
_BLOW_TAKEN = (
    "You come off worse.",
    "You see it coming, which is no help.",
    "You lose a yard, and some skin with it.",
    "You guard the wrong side.",
    "Your foot goes from under you, and the chance is not wasted.",
    "It was a feint. The next one is not.",
    "You reach too far, and pay for the extra inch.",
    "For a moment you cannot think why you are looking upwards.",
)


def foes_in_the_way(turn: Turn) -> list[Character]:
    """One who is wounded comes first, so that the next steps keep to the fight that has begun."""
    if not turn.campaign.stage:  # An empty scene takes no query.
        return []
    foes = (npc for npc in turn.standing if npc.is_hostile_foe)
    return sorted(foes, key=lambda foe: not is_wounded(foe))


def challenges_against(
    turn: Turn,
    foe: Character,
    *,
    is_master: bool = False,
    is_last_stand: bool = False,
    once_past: Callable[[Way], None] = lambda way: None,
) -> list[Challenge]:
    """`once_past` is called with the way by which the party slipped past the foe, or routed it."""
    game = turn.game
    band = game.band_of(foe) or ("boss" if is_master else "even")
    ways = ways_against(game.kind_of(foe))
    challenges = []
    must_be_beaten = game.has_fights and (is_last_stand or is_wounded(foe))
    if not must_be_beaten:
        challenges += [_way_past(turn, foe, w, band, once_past) for w in ways if w.does != "open"]
    if game.can_win_advantage(turn, foe):
        challenges += [_opening(turn, foe, way, band) for way in ways if way.does == "open"]
    if foe.sheet.meter and not game.has_fights:
        challenges.insert(0, _trading_blows(turn, foe))
    return challenges


def is_wounded(foe: Character) -> bool:
    meter = foe.sheet.meter
    return meter is not None and meter.filled < meter.size


def _way_past(
    turn: Turn, foe: Character, way: Way, band: str, once_past: Callable[[Way], None]
) -> Challenge:
    def resolve(succeeded: bool) -> list[Figure]:
        if not succeeded:
            turn.game.struck_by(turn, foe)
            return [one_of(turn, way.failures)]
        send_off(turn, [foe])
        if way.does == "rout":
            foe.fate = Character.Fate.GONE
        once_past(way)
        return [one_of(turn, way.successes), *turn.game.spoils(turn, foe)]

    check = _check(foe, way, *_TO_GET_PAST[band])
    return Challenge(way.key, check, resolve, "or take a hit", (foe.number,))


def _opening(turn: Turn, foe: Character, way: Way, band: str) -> Challenge:
    def resolve(succeeded: bool) -> list[Figure]:
        told = one_of(turn, way.successes if succeeded else way.failures)
        return [told, *turn.game.set_edge(turn, foe, 1 if succeeded else -1)]

    check = _check(foe, way, _DC_TO_OPEN[band], "medium")
    return Challenge(way.key, check, resolve, "for advantage, or disadvantage", (foe.number,))


def _trading_blows(turn: Turn, foe: Character) -> Challenge:
    def resolve(succeeded: bool) -> list[Figure]:
        if not succeeded:
            turn.game.struck_by(turn, foe)
            return [one_of(turn, _BLOW_TAKEN)]
        turn.game.harm(turn, foe)
        return [one_of(turn, _BLOW_FELLS if foe.sheet.has_fallen else _BLOW_LANDS)]

    return Challenge(_FIGHT, blow_at(turn, foe), resolve, "the loser takes a hit", (foe.number,))


def blow_at(turn: Turn, foe: Character) -> SuggestedCheck:
    """Under a game whose fights are a run of checks."""
    dc, difficulty = _TO_GET_PAST["minor" if turn.game.band_of(foe) == "minor" else "even"]
    action = f"Fight {shorten(in_a_sentence(foe.name), 40)}"
    return SuggestedCheck(action, "athletics", dc, difficulty)


def _check(foe: Character, way: Way, dc: int, difficulty: str) -> SuggestedCheck:
    action = way.action.replace("{name}", shorten(in_a_sentence(foe.name), 40))
    return SuggestedCheck(action, way.skill, dc, difficulty, way.stat)


def steps_against(turn: Turn, foe: Character, challenges: Iterable[Challenge]) -> list[Offer]:
    """Fight while that is likelier won than lost. Cunning beyond that is left to the player.

    At worse odds, save yourself, better them, or else take the likeliest way past.
    """
    game, does = turn.game, {w.key: w.does for w in ways_against(turn.game.kind_of(foe))}
    challenges = likeliest_first(turn, challenges)
    past = [each for each in challenges if does.get(each.key) in ("slip", "rout")]
    openings = [each for each in challenges if does.get(each.key) == "open"]
    blows = [offer_to_try(turn, each) for each in challenges if each.key == _FIGHT]
    fights = [*game.ways_to_fight(turn, foe), *blows]
    ways_past = [offer_to_try(turn, each) for each in past]
    ways_to_open = [offer_to_try(turn, each) for each in openings]
    others = [offer_to_try(turn, c) for c in challenges if c.key not in (*does, _FIGHT)]

    wiser = list(game.first_against(turn, foe))
    first: list[Offer] = []
    chance = game.chance_to_win(turn, foe)
    if chance is not None:
        if openings and chance < _WORTH_A_FIGHT:
            opened = _chance_after(turn, foe, openings[0])
            if opened > chance:
                chance, first = opened, ways_to_open[:1]
        if past and chance < min(_WORTH_A_FIGHT, chance_of(turn, past[0]) or 0):
            first = ways_past[:1]
    flight = [way for way in fights if way.line == "/flee" and turn.hero.sheet.is_badly_hurt]
    best = [*fights[:1], *flight, *ways_past[:1], *ways_to_open[:1]]
    best += _fights_with_others(turn, foe)
    return list(dict.fromkeys([*wiser, *first, *best, *fights, *ways_past, *ways_to_open, *others]))


def _fights_with_others(turn: Turn, foe: Character) -> list[Offer]:
    """The usual way to fight each of the next foes, for a player who would take them first."""
    others = [other for other in foes_in_the_way(turn) if other != foe][:_OTHER_FOES_SHOWN]
    return [way for other in others for way in islice(turn.game.ways_to_fight(turn, other), 1)]


def likeliest_first(turn: Turn, challenges: Iterable[Challenge]) -> list[Challenge]:
    return sorted(challenges, key=lambda each: -(chance_of(turn, each) or 0))


def _chance_after(turn: Turn, foe: Character, opening: Challenge) -> Fraction:
    """Of winning the fight, if this is tried first."""
    works = chance_of(turn, opening) or Fraction(0)
    won, lost = (turn.game.chance_to_win(turn, foe, edge) or Fraction(0) for edge in (1, -1))
    return works * won + (1 - works) * lost
