"""The Skills check, fleeing, milestones and raising a stat."""

from dataclasses import dataclass

from characters.models import Character
from journal.actions.cast import send_off
from journal.actions.endurance import wound
from journal.actions.events import happened
from journal.facts.checks import Milestone, SkillsCheck
from journal.models import Entry
from journal.turn import Turn, who
from rolls import skills
from rolls.odds import percent
from rolls.refusal import Refusal


@dataclass(frozen=True)
class Attempt:
    skill: str
    stat: str
    dc: int = min(skills.DCS)
    foe: Character | None = None
    fleeing: bool = False
    on_failure: str = ""

    def __post_init__(self) -> None:
        if self.dc not in skills.DC_RANGE:
            raise Refusal("A DC goes from 7 to 22. A task easier than DC 7 needs no roll.")

    def describe(self, turn: Turn) -> list[str]:
        score, rank = turn.hero.stat(self.stat), turn.hero.rank(self.skill)
        learning = percent(skills.chance_of_learning(score, rank, self.dc))
        return [
            f"{self.skill.capitalize()} {rank} + {self.stat.capitalize()} {score}",
            f"DC {self.dc}" + (f" against {self.foe.name}" if self.foe else ""),
            f"{percent(skills.chance_of_success(score + rank, self.dc))} chance",
            "" if turn.campaign.uses_marks else f"{learning} to learn",
        ]


def check(turn: Turn, attempt: Attempt, action: str = "") -> Entry:
    hero, foe = turn.hero, attempt.foe
    if foe and foe not in turn.opponents:
        raise Refusal(f"{foe.name} is not standing against you in this scene.")
    if attempt.fleeing and not turn.opponents:
        raise Refusal("There is nobody in the scene to flee from. Use /check athletics to run.")
    score, rank = hero.stat(attempt.stat), hero.rank(attempt.skill)
    result = skills.check(turn.dice, score + rank, attempt.dc)

    lesson = None
    if turn.campaign.uses_marks:
        if mark := skills.mark_earned(result, score + rank, attempt.dc):
            hero.mark(attempt.skill, mark)
    elif lesson := skills.learn_from_failure(turn.dice, result, rank):
        hero.set_rank(attempt.skill, lesson.after)

    if foe:
        turn.campaign.stage = turn.campaign.stage | {str(foe.number): 1 if result.success else -1}
    if attempt.fleeing and result.success:
        foes = [npc for npc in turn.stage if npc.role == Character.Role.FOE]
        send_off(turn, foes or turn.opponents)
    elif attempt.fleeing:
        wound(turn, hero, 1)

    facts = SkillsCheck(
        who=who(hero),
        skill=attempt.skill,
        rank=rank,
        stat=attempt.stat,
        score=score,
        dc=attempt.dc,
        chance=skills.chance_of_success(score + rank, attempt.dc),
        result=result,
        lesson=lesson,
        foe=who(foe) if foe else None,
        fleeing=attempt.fleeing,
        on_failure=attempt.on_failure,
    )
    return turn.record(facts, action)


def attempted(turn: Turn, facts: SkillsCheck) -> Attempt:
    foe = turn.character(facts.foe.number) if facts.foe else None
    return Attempt(facts.skill, facts.stat, facts.dc, foe, facts.fleeing, facts.on_failure)


def milestone(turn: Turn, label: str = "") -> Entry:
    hero = turn.hero
    if not hero.marks:
        advice = "Checks earn them." if turn.campaign.uses_marks else "Turn Marks on in Settings."
        raise Refusal(f"{hero.name} has no Marks to roll. {advice}")
    marked = [mark.split()[0] for mark in hero.marks]
    lessons = skills.milestone(turn.dice, marked, {skill: hero.rank(skill) for skill in marked})
    for skill, lesson in lessons:
        hero.set_rank(skill, lesson.after)
    hero.marks = []
    return turn.record(Milestone(who=who(hero), lessons=tuple(lessons)), label)


def raise_stat(turn: Turn, stat: str, note: str = "") -> Entry:
    turn.hero.raise_stat(stat)
    return happened(turn, "raise_stat", turn.hero, note)
