"""Trading blows with a foe, under Skills."""

from fractions import Fraction

from characters.models import Character
from journal.actions.endurance import wound
from journal.facts.fights import Fight, Round
from journal.models import Entry
from journal.turn import Turn, who
from rolls import fights
from rolls.refusal import Refusal


def best_stat(hero: Character) -> str:
    return max(fights.ATTACK_STATS, key=hero.stat)


def chance_to_win(turn: Turn, foe: Character, stat: str) -> Fraction:
    return fights.chance_to_win(turn.hero.as_hero(stat), foe.as_foe(), turn.edge_against(foe))


def refuse_if_unable(turn: Turn, foe: Character, stat: str) -> None:
    if turn.hero.knocked_out or not turn.hero.endurance:
        raise Refusal(f"{turn.hero.name} is K.O. and cannot fight. Use /rest first.")
    if foe not in turn.opponents:
        raise Refusal(f"{foe.name} is not standing against you in this scene.")
    if stat not in fights.ATTACK_STATS:
        raise Refusal("An attack uses str (close) or dex (ranged).")


def fight(turn: Turn, foe: Character, stat: str, label: str = "", *, on: bool = False) -> Entry:
    """One exchange or, fighting `on`, as many as it takes. Either way it is one entry."""
    refuse_if_unable(turn, foe, stat)
    hero, enemy, edge = turn.hero.as_hero(stat), foe.as_foe(), turn.edge_against(foe)
    if on:
        exchanges = fights.fight_on(turn.dice, hero, enemy, edge)
    else:
        exchanges = [fights.exchange(turn.dice, hero, enemy, edge)]

    rounds, us, them = [], hero, enemy
    for exchange in exchanges:
        us, them = us.wounded(exchange.taken), them.wounded(exchange.dealt)
        rounds.append(
            Round(
                exchange=exchange,
                hero_endurance=us.endurance,
                foe_endurance=them.endurance,
                chance_to_win=fights.chance_to_win(us, them, edge),
            )
        )
    # The hero's wounds come first: a Level won in the same exchange does not lift a K.O.
    wound(turn, turn.hero, hero.endurance - us.endurance)
    wound(turn, foe, enemy.endurance - them.endurance, fought=True)

    facts = Fight(
        who=who(turn.hero),
        foe=who(foe),
        stat=stat,
        edge=edge,
        hero=hero,
        enemy=enemy,
        chance_to_win=fights.chance_to_win(hero, enemy, edge),
        rounds=tuple(rounds),
    )
    return turn.record(facts, label)
