"""What a sheet means under each rule set: two modules behind one small interface."""

from typing import Protocol

from characters.models import Character
from characters.sheets import skills, traits
from rolls.tables.values import Foe


class Sheets(Protocol):
    def npc(self, name: str, endurance: int) -> Character:
        """An unsaved NPC."""

    def foe(self, foe: Foe) -> Character:
        """An unsaved opponent, without its traits."""

    def make_playable(self, character: Character) -> None:
        """Bring an NPC's sheet within a player character's ranges."""

    def summary(self, character: Character) -> str:
        """What matters besides endurance, on one line."""

    def rows(self, character: Character) -> list[tuple[str, str]]:
        """The whole sheet as labels and values, for recaps and exports."""

    def xp_for_defeating(self, character: Character) -> int: ...


SHEETS: dict[str, Sheets] = {"traits": traits, "skills": skills}
