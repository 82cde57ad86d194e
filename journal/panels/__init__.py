"""What stands beside the journal and in the composer. Each part is fetched only if it is drawn."""

from journal.panels.base import Panels
from journal.panels.skills import SkillsPanels
from journal.panels.traits import TraitsPanels
from journal.turn import Turn


def panels_for(turn: Turn) -> Panels:
    return {"traits": TraitsPanels, "skills": SkillsPanels}[turn.campaign.rules](turn)
