"""How the active character stands against those in the scene: who is hostile, and at what odds."""

from collections.abc import Iterator
from fractions import Fraction

from characters.fields.single import within
from characters.figures import Figure, define_figures, figure
from characters.models import Character
from journal.games.skills.sheet import SkillsSheet
from journal.interfaces.narration import define_tellings
from journal.interfaces.offers import Offer
from journal.ledger.turn import Turn
from rolls import fights, skills
from rolls.names import in_a_sentence
from rolls.odds import percent

USUAL_DC = min(skills.DCS)

define_figures(
    {
        "advantage_on": "Advantage against {text} for the rest of the fight",
        "disadvantage_on": "Disadvantage against {text} for the rest of the fight",
    }
)
define_tellings({"advantage_on": "", "disadvantage_on": ""})


def hostile(turn: Turn) -> list[Character]:
    """The enemies who still stand, and any other NPC whom a player character has taken on."""
    stage = turn.campaign.stage
    return [
        c for c in turn.standing if c.standing == Character.Standing.ENEMY or stage[str(c.number)]
    ]


def edge_won(turn: Turn, foe: Character) -> int:
    """Each player character wins or loses their own."""
    return int(turn.campaign.stage.get(str(foe.number), {}).get(str(turn.hero.number), 0))


def take_on(turn: Turn, npc: Character, edge: int) -> None:
    turn.campaign.stage[str(npc.number)][str(turn.hero.number)] = edge


def win_edge(turn: Turn, foe: Character, edge: int) -> list[Figure]:
    take_on(turn, foe, edge)
    return [figure("advantage_on" if edge > 0 else "disadvantage_on", text=in_a_sentence(foe.name))]


def edge_against(turn: Turn, foe: Character, stat: str, won: int | None = None) -> int:
    """What the attack die has, with gear counted, or would have if this edge were `won`."""
    won = edge_won(turn, foe) if won is None else won
    return within(won + SkillsSheet(turn.hero).gear_edge(stat, foe), -1, 1)


def chance_to_win(turn: Turn, foe: Character, stat: str = "", won: int | None = None) -> Fraction:
    if not stat and won is None:
        return max(ways_to_attack(turn, foe).values())
    stat = stat or best_attack(turn, foe)
    hero, enemy = SkillsSheet(turn.hero).as_hero(stat), SkillsSheet(foe).as_foe()
    return fights.chance_to_win(hero, enemy, edge_against(turn, foe, stat, won))


def ways_to_attack(turn: Turn, foe: Character) -> dict[str, Fraction]:
    """Each stat's chance to win. The better odds come first, or else the higher stat."""
    hero = SkillsSheet(turn.hero)
    chances = {stat: chance_to_win(turn, foe, stat) for stat in fights.ATTACK_STATS}
    best = max(chances, key=lambda stat: (chances[stat], hero.stat(stat)))
    return {best: chances[best]} | chances


def best_attack(turn: Turn, foe: Character) -> str:
    return next(iter(ways_to_attack(turn, foe)))


def chance_to_flee(turn: Turn, dc: int = USUAL_DC) -> Fraction:
    hero = SkillsSheet(turn.hero)
    return skills.chance_of_success(hero.bonus("athletics", hero.best_attack_stat), dc)


def ways_to_fight(turn: Turn, foe: int, stat: str = "") -> Iterator[Offer]:
    if not SkillsSheet(turn.hero).knocked_out and foe in (npc.number for npc in hostile(turn)):
        yield Offer("Attack", f"/attack #{foe} {stat}".strip())
        yield Offer("Fight on", f"/fight #{foe} {stat}".strip())
        yield Offer(f"Flee · DC {USUAL_DC} · {percent(chance_to_flee(turn))}", "/flee")
