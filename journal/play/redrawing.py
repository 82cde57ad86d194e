"""Which parts of the play screen an entry's changes can have touched, by the ids of their elements.

No other part is worked out, so a plain roll costs no more than its own entry.
"""

from journal.interfaces.changes import Change
from journal.interfaces.game import Templates
from journal.models import Entry
from journal.play.panels import Panels

# Any change can alter what there is to do next, and what a rest would cost.
_AFTER_ANY = {"steps", "market", "vitals"}
_ON_STAGE = {"on-stage", "targets"}
_SCENE = _ON_STAGE | {"hero-bar", "scene"}
_HERO = _ON_STAGE | {"hero-bar", "sheet", "spells", "gear", "rule-options"}
_SHEETS = _SCENE | _HERO | {"session-note", "owed", "company"}
_MAP = {"map", "map-bar"}
# By a tracked kind's `panel`.
_PANELS = {
    "": set(),
    "on-stage": _ON_STAGE,
    "scene": _SCENE,
    "session": {"session-note"},
    "sheets": _SHEETS,
    "map": _MAP,
    "plot": _MAP | {"plot"},
    "threads": {"threads"},
}
EVERY_PART = _AFTER_ANY.union(*_PANELS.values())
# The adventure's panel and a case's board link to people by name.
_NAMING = ("name", "trashed")
# A part that is drawn with another anyway, and that other.
_INSIDE = {"vitals": "sheet", "lately": "company", "on-stage": "scene", "targets": "rule-options"}


def parts_touched(panels: Panels, entry: Entry) -> set[str]:
    """By making the entry, or by undoing or redoing it."""
    parts = _AFTER_ANY | _ON_STAGE if entry.facts.redraws_stage else set()
    for change in entry.ledger:
        if not change.kind.is_bookkeeping:
            parts |= _AFTER_ANY | _touched_by(panels, change)
        if change.field == "fate":
            parts.add("plot")  # An opponent's death stops their plan.
    if "targets" in parts and not panels.templates.targets:
        parts.add("rule-options")
    return parts


def _touched_by(panels: Panels, change: Change) -> set[str]:
    if change.field in _NAMING and change.is_on_subject:
        return EVERY_PART
    if change.on != "character" or change.field == "role":
        return _PANELS[change.kind.panel_for(change)]
    turn = panels.turn
    if turn.is_known_npc(change.number):
        return _ON_STAGE if str(change.number) in turn.campaign.stage else _SCENE
    if change.number == turn.hero.number:
        return (panels.parts_showing(change) or _HERO) | {"lately"}
    return _SHEETS


def templates_of(parts: set[str], own: Templates) -> list[tuple[str, str]]:
    """Each part to draw, with its template. Those that this game does not have are left out."""
    templates = {
        "hero-bar": "journal/play/hero_bar.html",
        "session-note": "journal/play/session_note.html",
        "owed": "journal/play/owed.html",
        "sheet": "journal/play/sheet.html",
        "vitals": own.vitals and "journal/play/vitals.html",
        "spells": own.spells,
        "gear": own.gear,
        "company": "journal/play/company.html",
        "lately": "journal/play/lately.html",
        "scene": "journal/play/scene.html",
        "on-stage": "journal/play/on_stage.html",
        "rule-options": own.options,
        "targets": own.targets,
        "repeat": "journal/play/repeat.html",
        "market": own.market,
        "steps": "journal/play/steps.html",
        "plot": "journal/play/adventure.html",
        "map": "journal/play/map.html",
        "map-bar": "journal/play/map_bar.html",
        "threads": "journal/play/threads.html",
        "welcome": "journal/play/welcome.html",
    }
    wanted = {part for part in parts if _INSIDE.get(part) not in parts}
    return [(part, name) for part, name in templates.items() if name and part in wanted]
