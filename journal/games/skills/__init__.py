"""Skills: stats, fights and Levels, and learning by failing."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Any

from characters.fields import Flag
from characters.figures import Figure
from characters.models import Character
from journal.entries.events import Event
from journal.games.endurance import game as shared
from journal.games.skills import checks, fights, foes, growth, standing, tactics
from journal.games.skills.creation import SkillsCreation
from journal.games.skills.example import EXAMPLE
from journal.games.skills.gear import game as gear
from journal.games.skills.panels import SkillsPanels
from journal.games.skills.rules import rules_context
from journal.games.skills.sheet import SkillsSheet
from journal.games.skills.spells import casting, learning
from journal.games.skills.spells import offers as spells
from journal.games.skills.standing import chance_to_win, hostile, ways_to_fight
from journal.interfaces.game import Phrases, Templates, add_game
from journal.interfaces.offers import Offer
from journal.ledger.turn import Turn
from journal.models import Campaign, Entry
from journal.play.actions.tables import TableRoll
from journal.play.commands import Plan
from journal.text.line import CommandLine
from rolls import levels, skills
from rolls.foes import Band
from rolls.names import in_a_sentence
from rolls.odds import percent
from rolls.spells import books_in
from rolls.tables.values import Foe, SuggestedCheck


@add_game
class Skills(gear.GameWithGear):
    key, name = "skills", "Skills"
    blurb = "Stats, fights and Levels. You learn by failing."
    traits_hint = "Description, with no effect on dice."
    sheet = SkillsSheet
    creation_class = SkillsCreation
    options = {"uses_marks": Flag("Learn slowly, with Marks")}
    commands = (
        *checks.COMMANDS,
        foes.COMMAND,
        *fights.COMMANDS,
        *growth.COMMANDS,
        learning.SPELL,
        learning.LEARN,
        casting.COMMAND,
        learning.FORGET,
        *shared.COMMANDS,
        *gear.COMMANDS,
    )
    forms = (
        shared.FORMS
        | gear.FORMS
        | {
            "check": checks.SkillsCheckForm,
            "fight": fights.FightForm,
            "npc": foes.NpcOrFoeForm,
        }
    )
    tabs = ("check", "fight")
    panels = SkillsPanels
    has_fights = True
    example = EXAMPLE
    templates = Templates(
        sheet="journal/games/skills/sheet.html",
        vitals="journal/games/endurance/endurance.html",
        gear="journal/games/skills/gear/list.html",
        spells="journal/games/skills/spellbook.html",
        market="journal/games/skills/gear/market.html",
        sheet_page="journal/games/skills/sheet_page.html",
        npc="journal/games/skills/npc.html",
        npc_form="journal/games/skills/npc_form.html",
        options="journal/games/skills/options.html",
        targets="journal/games/skills/targets.html",
        settings="journal/games/skills/settings.html",
        rules="journal/games/skills/rules.html",
        credits="journal/games/skills/credits.html",
    )

    def own_next_steps(self, turn: Turn, entry: Entry) -> Iterator[Offer]:
        if any(c.field == "level" and c.number == turn.hero.number for c in entry.ledger):
            yield from growth.ways_to_raise(turn.hero)
        facts = entry.facts
        if isinstance(facts, TableRoll):
            yield from spells.after_a_result(turn, facts.result)
        yield from tactics.under_an_entry(turn, facts)
        if not isinstance(facts, Event):
            return
        if facts.event == "closed" and SkillsSheet(turn.hero).marks:
            yield Offer("Call a milestone", "/milestone")
        if facts.event in ("join", "join_together", "enter"):
            yield from ways_to_fight(turn, facts.who.number)
        if facts.event == "write_spell":
            yield from spells.lessons(turn)

    def check_setup(self, check: SuggestedCheck) -> dict[str, str]:
        return {
            "suggested": check.action,
            "skill": check.skill,
            "stat": check.stat or skills.SKILLS[check.skill].default_stat,
            "dc": str(min(skills.DCS, key=lambda dc: abs(dc - check.dc))),
            "on_failure": check.on_failure,
        }

    def plan_suggested(self, turn: Turn, check: SuggestedCheck, line: CommandLine) -> Plan:
        return checks.read_suggested(turn, line, check)

    def chance_of(self, turn: Turn, check: SuggestedCheck) -> Fraction:
        hero, stat = SkillsSheet(turn.hero), check.stat or skills.SKILLS[check.skill].default_stat
        return skills.chance_of_success(hero.bonus(check.skill, stat), check.dc)

    def milestone_since(self, turn: Turn, ended_at: int) -> Iterator[Offer]:
        if SkillsSheet(turn.hero).marks:
            last = turn.last_of("milestone")
            if last is None or last.number < ended_at:
                yield Offer("Call a milestone", "/milestone")

    def urgent_steps(self, turn: Turn) -> list[Offer]:
        return list(super().urgent_steps(turn)) or growth.ways_to_raise(turn.hero)

    def ways_to_fight(self, turn: Turn, foe: Character) -> list[Offer]:
        if not (ways := list(ways_to_fight(turn, foe.number))):
            return []
        attack, fight_on, flee = ways
        odds = percent(chance_to_win(turn, foe))
        fight_on = replace(fight_on, label=f"Fight {in_a_sentence(foe.name)} · {odds} to win")
        attack = replace(attack, remark="one exchange")
        if len(hostile(turn)) > 1:
            attack = replace(attack, label=f"Attack {in_a_sentence(foe.name)}")
        return [fight_on, *tactics.help_against(turn, foe), flee, attack]

    def own_steps(self, turn: Turn) -> list[Offer]:
        return spells.at_peace(turn)

    def what_teachers_teach(self, turn: Turn) -> str:
        return "devices" if all(book.devices for book in books_in(turn.library)) else "spells"

    def new_foe(self, foe: Foe, phrases: Phrases = ()) -> Character:
        return foes.new_foe(foe, phrases)

    def level_of(self, turn: Turn) -> int:
        return SkillsSheet(turn.hero).level

    def foe_for(self, turn: Turn, foe: Foe, band: Band, phrases: Phrases = ()) -> Character:
        return foes.foe_for(self.level_of(turn), foe, band, phrases)

    def fit_check(self, turn: Turn, check: SuggestedCheck) -> SuggestedCheck:
        return replace(check, dc=levels.dc_at(self.level_of(turn), check.dc))

    def chance_to_win(self, turn: Turn, foe: Character, edge: int | None = None) -> Fraction:
        return chance_to_win(turn, foe, won=edge)

    def can_win_advantage(self, turn: Turn, foe: Character) -> bool:
        is_taken_on = str(turn.hero.number) in turn.campaign.stage.get(str(foe.number), {})
        return not is_taken_on and not turn.hero.sheet.is_down

    def set_edge(self, turn: Turn, foe: Character, edge: int) -> list[Figure]:
        return standing.win_edge(turn, foe, edge)

    def first_against(self, turn: Turn, foe: Character) -> Iterator[Offer]:
        return tactics.first_against(turn, foe)

    def harm(self, turn: Turn, character: Character) -> None:
        tactics.strike(turn, SkillsSheet(character), 1)

    def struck_by(self, turn: Turn, foe: Character) -> None:
        tactics.struck_by(turn, foe)

    def rules_context(self, campaign: Campaign) -> dict[str, Any]:
        return rules_context(campaign, is_played=campaign.game is self)
