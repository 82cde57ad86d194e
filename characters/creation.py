"""Making a player character: by the rules, or as it stands on paper."""

from typing import Any

from django import forms

from characters import forms as sheet
from characters.models import Character
from rolls import fights, skills, traits

TRAIT_ROWS = 12
_STARTING_SPREAD = {"str": 2, "dex": 3, "int": 2, "cha": 1}
_STARTING_SKILLS = {"athletics": 2, "dungeoneering": 1, "survival": 1}


class NewCharacterForm(forms.Form):
    """Holds the fields of both rule sets, so that a page can switch between them."""

    name = sheet.PhraseField(label="Name")
    kind = forms.ChoiceField(label="Kind", choices=Character.Kind.choices, initial="person")
    concept = sheet.PhraseField(label="In a few words", required=False)
    from_paper = forms.BooleanField(label="Copy a sheet from paper", required=False)
    knocked_out = forms.BooleanField(label="K.O.", required=False)

    def __init__(self, *args: Any, rules: str, **options: Any) -> None:
        super().__init__(*args, **options)
        self.rules = rules
        for row in range(TRAIT_ROWS):
            self.fields[f"trait_{row}"] = sheet.PhraseField(
                label=f"Trait {row + 1}", required=False
            )
            self.fields[f"category_{row}"] = sheet.category_field()
        self.fields |= sheet.endurance_fields(required=False)
        self.fields |= sheet.fighting_fields(required=False)
        self.fields |= sheet.stat_fields(1, required=False) | sheet.skill_fields(required=False)
        self.initial = (
            {"level": 1, "xp": 0, "armour": 1}
            | _STARTING_SPREAD
            | (dict.fromkeys(skills.SKILLS, 0) | _STARTING_SKILLS)
            | dict(self.initial)
        )

    def trait_rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"trait_{row}"], self[f"category_{row}"]) for row in range(TRAIT_ROWS)]

    def has_more_traits(self) -> bool:
        return any(text.value() for text, _ in self.trait_rows()[traits.STARTING_TRAITS :])

    def stats(self) -> list[forms.BoundField]:
        return [self[stat] for stat in skills.STATS]

    def ranks(self) -> list[forms.BoundField]:
        return [self[skill] for skill in skills.SKILLS]

    def clean(self) -> None:
        values = self.cleaned_data
        for name in self._hidden():
            self.errors.pop(name, None)
            values[name] = None
        if self.errors:
            return
        self.character = Character(
            name=values["name"], kind=values["kind"], concept=values["concept"]
        )
        self.character.traits = [
            {"text": values[f"trait_{row}"], "category": values[f"category_{row}"]}
            for row in range(TRAIT_ROWS)
            if values[f"trait_{row}"]
        ]
        if twice := sheet.repeated(self.character.trait_texts):
            self.add_error(None, f"The trait “{twice}” is there twice. Change one.")
        full = self._fill_in_skills() if self.rules == "skills" else traits.STARTING_ENDURANCE
        self._fill_in_endurance(full)

    def _hidden(self) -> list[str]:
        """The fields that the page was not showing, whatever was left in them."""
        paper = ["endurance", "full_endurance", "knocked_out", "level", "xp", "shield"]
        others = [*skills.STATS, *skills.SKILLS, *sheet.fighting_fields()]
        return paper * (not self.cleaned_data["from_paper"]) + others * (self.rules != "skills")

    def _fill_in_skills(self) -> int:
        """Returns the endurance that goes with the Level."""
        values, character = self.cleaned_data, self.character
        character.stats = {stat: values[stat] or 0 for stat in skills.STATS}
        character.skills = {skill: values[skill] or 0 for skill in skills.SKILLS}
        character.armour, character.shield = values["armour"] or 0, bool(values["shield"])
        if values["from_paper"]:
            character.level = values["level"] or 1
            character.xp = max(values["xp"] or 0, fights.xp_for_level(character.level))
            if not all(character.stats.values()):
                self.add_error(None, "Give each stat a value from 1 to 6.")
        else:
            for broken, rule in _starting_rules(character):
                if broken:
                    self.add_error(None, f"{rule}, or tick “Copy a sheet from paper”.")
        return fights.character_endurance(character.level)

    def _fill_in_endurance(self, usual: int) -> None:
        values = self.cleaned_data
        full = values["full_endurance"] or usual
        now = full if values["endurance"] is None else values["endurance"]
        if now > full:
            self.add_error("endurance", f"Endurance cannot be more than the full {full}.")
        self.character.endurance, self.character.full_endurance = now, full
        self.character.knocked_out = bool(values["knocked_out"]) or not now


def _starting_rules(character: Character) -> list[tuple[bool, str]]:
    stats = tuple(sorted(character.stats.values(), reverse=True))
    ranks = tuple(sorted(filter(None, character.skills.values()), reverse=True))
    return [
        (stats != skills.STARTING_STATS, "Put 3, 2, 2 and 1 in the stats"),
        (ranks != skills.STARTING_RANKS, "Take one skill at 2 and two at 1"),
        (character.armour > 1, "Start with light armour at most"),
    ]
