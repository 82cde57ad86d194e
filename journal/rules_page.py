"""The Rules page. Every figure in its charts is asked of the engine that rolls the dice."""

from fractions import Fraction
from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from characters.creation import NewCharacterForm
from characters.models import Character
from journal.access import own_campaign
from journal.models import Campaign
from journal.turn import Turn
from rolls import fights, oracle, skills, traits
from rolls.dice import Dice
from rolls.examples import EXAMPLE_TASKS
from rolls.odds import chance, outcomes


@require_safe
def rules(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign = own_campaign(request, campaign_id)
    uses_skills = campaign.rules == Campaign.Rules.SKILLS
    hero = Turn(campaign).hero if uses_skills else _starting_character()
    marks = uses_skills and campaign.uses_marks
    context = {
        "campaign": campaign,
        "own": campaign.rules,
        "other": next(name for name in Campaign.Rules.values if name != campaign.rules),
        "answers": [
            [oracle.ask(Dice([face]), reading) for reading in oracle.WORDS] for face in range(1, 7)
        ],
        "chances_of_yes": {name: oracle.chance_of_yes(n) for n, name in oracle.LIKELIHOODS.items()},
        "categories": traits.CATEGORIES,
        "consequences": _consequences(),
        "edges": traits.EDGES.values(),
        "trait_odds": {
            traits.difficulty_name(n): [traits.chance_of_success(n, edge) for edge in traits.EDGES]
            for n in traits.DIFFICULTIES.values()
        },
        "skills": skills.SKILLS,
        "dcs": skills.DCS,
        "hero": hero,
        "marks": marks,
        "skill_odds": [_skill_odds(hero, skill, marks=marks) for skill in skills.SKILLS],
        "tasks": EXAMPLE_TASKS,
        "levels": {n: fights.xp_for_level(n) for n in range(2, fights.MAX_LEVEL + 1)},
    }
    return render(request, "journal/rules/page.html", context)


def _starting_character() -> Character:
    """The one that a new Skills campaign suggests."""
    suggested = NewCharacterForm(rules=Campaign.Rules.SKILLS).initial
    return Character(
        stats={stat: suggested[stat] for stat in skills.STATS},
        skills={skill: suggested[skill] for skill in skills.SKILLS},
    )


def _consequences() -> dict[str, list[int]]:
    """Each with the faces that bring it."""
    faces: dict[str, list[int]] = {label: [] for label in traits.CONSEQUENCES.values()}
    for roll, which in outcomes(traits.roll_consequence):
        faces[traits.CONSEQUENCES[which]].append(roll[0].face)
    return {label: sorted(bringing) for label, bringing in faces.items()}


def _skill_odds(hero: Character, skill: str, *, marks: bool) -> dict[str, Any]:
    stat = skills.SKILLS[skill].default_stat
    score, rank = hero.stat(stat), hero.rank(skill)
    learning = _chance_of_mark if marks else skills.chance_of_learning
    chances = [
        (skills.chance_of_success(score + rank, dc), learning(score, rank, dc)) for dc in skills.DCS
    ]
    return {"skill": skill, "rank": rank, "stat": stat, "score": score, "chances": chances}


@cache
def _chance_of_mark(score: int, rank: int, dc: int) -> Fraction:
    bonus = score + rank
    return chance(lambda dice: bool(skills.mark_earned(skills.check(dice, bonus, dc), bonus, dc)))
