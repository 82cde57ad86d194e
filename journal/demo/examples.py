"""A short example under each rule set, played through the same commands as a player's."""

from dataclasses import replace

from django.contrib.auth.models import User
from django.db import transaction

from characters.models import Character
from journal import commands
from journal.models import Campaign
from journal.starting import start_campaign
from journal.turn import Turn
from rolls.dice import Dice, Roll
from rolls.skills import SKILLS

_SCRIPTS = {
    "traits": """\
/thread Get the salt to Vell by new moon
/scene The toll bridge
Forty stone of untaxed salt under a load of turnips, and the goat asleep on top of it. \
I have crossed at Lantern Bridge a hundred times. Tonight there are two lanterns.
/ask - Is the second one the excise? [4 5]
It is, but he is seasick from standing on a bridge, and very new. He has a paper with a \
drawing on it. The drawing has one eye.
/check hard +smuggler +goat -"the wanted poster" Pass for a turnip farmer [5 2 6]
The goat eats the poster while I am showing him a turnip. He apologises to *me*.
But somebody told them which bridge, and which night.
/thread Who sold me out?
/clock 6 The excise men close in
/tick excise 3
/scene The mill at Harrow Weir
/npc Odo 1: Miller (career), Owes everyone (standing)
The wheel has stopped. [[Odo]] never stops the wheel, not even for funerals. I tie the goat \
to the sluice and try the door.
/ask Is Odo inside? [4]
/npc Harl 3: Net-fighter (trick), Wants her alive (attitude)
He is, roped to his own millstone, and he is staring very hard at the loft. [[Harl]] drops \
out of it with the net already spinning.
/hit
/check medium -net Roll clear of the net [2 3 6]""",
    "skills": """\
/thread Bring up the barrow king's seal
/count coins 4
/scene The door
The farmer would not come past the last gate. He pointed with his chin, took my coin, and \
asked whether I had family he should write to.
The door of [[the Long Barrow]] is one slab, and somebody has oiled the hinges.
/ask Has anyone been here since the rain? [6]
Boot prints going in, and a dropped glove, still warm. None coming out.
/check dungeoneering 10 Search the lintel [6 4]
A wire, fine as hair. I cut it. The lock behind is older than the kingdom and better made.
/check thievery 13 Pick the lock [5 1 5]
The pick snaps, but I feel *why*, and that is worth a pick. The noise brings something to \
the other side of the door. It opens it for me.
/foe Barrow hound 1: Blind (looks), Wears a child's bracelet (loot)
/check thievery 10 vs hound Stand very still, then step behind it [4 3]
/fight hound dex [2 5 5 4 1 2]
It dies without a sound. I had been hoping for a sound; it would have told me how big the \
room is.
/clock 4 The lamp burns down
/scene The first stair
Thirty steps, each worn hollow in the middle. Who walks so often in a grave?
/foe Ghoul 2 7: Was a priest (past)
[[Ghoul|Something in a cassock]] is sweeping the landing.""",
}


class _Staged(Dice):
    """The faces in a script are the story's, and not dice that a player rolled."""

    def roll(self, *sides: int) -> Roll:
        return tuple(replace(die, own=False) for die in super().roll(*sides))


def fresh_campaign(owner: User, rules: str) -> Campaign:
    """The demo's character, with an empty journal."""
    hero = Character(endurance=3, full_endurance=3)
    if rules == "traits":
        name = "The Salt Road"
        hero.name, hero.concept = "Maud Tarrow", "Ferry pilot with a price on her head"
        hero.gain_trait("Smuggler", "career")
        hero.gain_trait("One good eye", "looks")
        hero.gain_trait("Ferrymen's guild", "standing")
        hero.gain_trait("A clever goat", "gear")
    else:
        name = "Under the Barrow"
        hero.name, hero.concept, hero.armour = "Ilse", "A locksmith's runaway apprentice", 1
        hero.stats = {"str": 1, "dex": 3, "int": 2, "cha": 2}
        hero.skills = dict.fromkeys(SKILLS, 0) | {"thievery": 2, "athletics": 1, "dungeoneering": 1}
    campaign = Campaign(owner=owner, name=name, rules=rules, builtin_packs=["fantasy"])
    return start_campaign(campaign, hero)


@transaction.atomic
def example(owner: User, rules: str) -> Campaign:
    campaign = fresh_campaign(owner, rules)
    turn = Turn(campaign)
    for line in _SCRIPTS[rules].splitlines():
        turn.dice = _Staged()
        commands.read(turn, line).run()
    campaign.pages.update(kind="place")
    campaign.save()
    return campaign
