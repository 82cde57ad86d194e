"""Correcting any value on a sheet."""

from typing import Any

from django import forms

from characters import forms as sheet
from characters.models import MAX_COUNT, MAX_COUNTERS, MAX_ENDURANCE, MAX_TRAITS, Character
from rolls import fights, skills
from rolls.refusal import Refusal


class CorrectionForm(forms.Form):
    """Each field is sent with the value that it was shown with, and only those that the player
    changed are applied. So a form left open does not wipe out a hit taken meanwhile."""

    def __init__(self, data: Any, character: Character, rules: str) -> None:
        super().__init__(data)
        self.character = character
        self.who: dict[str, forms.Field] = {
            "name": sheet.PhraseField(label="Name"),
            "concept": sheet.PhraseField(label="In a few words", required=False),
            "kind": forms.ChoiceField(label="Kind", choices=Character.Kind.choices),
        }
        self.state = sheet.endurance_fields()
        if character.is_player:
            self.state["knocked_out"] = forms.BooleanField(label="K.O.", required=False)
        self.fighting = _fighting_fields(character) if rules == "skills" else {}
        self.abilities = {}
        if rules == "skills":
            self.abilities = sheet.stat_fields(int(character.is_player)) | sheet.skill_fields()
        self.fields |= self.who | self.state | self.fighting | self.abilities
        self.initial = {name: getattr(character, name, 0) for name in self.fields}
        self.initial |= character.stats | character.skills
        self._add_rows()
        for field in self.fields.values():
            field.show_hidden_initial = True

    def sections(self) -> list[list[forms.BoundField]]:
        groups = (self.who, self.state | self.fighting, self.abilities)
        return [[self[name] for name in group] for group in groups if group]

    def trait_rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"trait_{row}"], self[f"category_{row}"]) for row in self.traits]

    def counter_rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"counter_{row}"], self[f"count_{row}"]) for row in self.counters]

    def apply(self) -> None:
        character = self.character
        changed = {name: self.cleaned_data[name] for name in self.changed_data}
        level = character.level
        for name, value in changed.items():
            if name in skills.STATS:
                character.stats = character.stats | {name: value}
            elif name in skills.SKILLS:
                character.set_rank(name, value)
            elif name in Character.LEDGER_FIELDS:
                setattr(character, name, value)
        self._follow_through(changed, character.level - level)
        self._apply_traits()
        self._apply_counters()

    def _follow_through(self, changed: dict[str, Any], levels: int) -> None:
        """Spare the player the arithmetic, for whatever they did not set themselves."""
        character = self.character
        if levels and not changed.keys() & {"endurance", "full_endurance"}:
            character.full_endurance = max(1, min(MAX_ENDURANCE, character.full_endurance + levels))
            character.endurance = max(min(1, character.endurance), character.endurance + levels)
        if character.is_player and not changed.keys() & set(skills.STATS):
            gained = range(character.level - levels + 1, character.level + 1)
            character.stat_raises += len(set(gained) & set(fights.STAT_RAISE_LEVELS))
        if character.is_player and levels and "xp" not in changed:
            character.xp = fights.xp_for_level(character.level)
        elif character.is_player and not levels and "xp" in changed:
            character.gain_xp(0)
        if changed.get("endurance", 0) > character.full_endurance:
            raise Refusal(f"Endurance cannot be more than the full {character.full_endurance}.")
        if changed.get("knocked_out") is False and not character.endurance:
            raise Refusal("At 0 endurance a character is K.O. Give back some endurance too.")
        character.settle()

    def _add_rows(self) -> None:
        """A row for each trait and counter, and a blank one of each; or as many as were sent."""
        character = self.character
        traits, counters = len(character.traits) + 1, len(character.counters) + 1
        if self.is_bound:
            traits = sum(f"trait_{row}" in self.data for row in range(MAX_TRAITS + 1))
            counters = sum(f"counter_{row}" in self.data for row in range(MAX_COUNTERS + 1))
        self.traits, self.counters = range(traits), range(counters)
        for row in self.traits:
            self.fields[f"trait_{row}"] = sheet.PhraseField(
                label=f"Trait {row + 1}", required=False
            )
            self.fields[f"category_{row}"] = sheet.category_field(npc=True)
        for row in self.counters:
            name = sheet.PhraseField(label=f"Counter {row + 1}", required=False)
            count = sheet.number_field("Count", -MAX_COUNT, MAX_COUNT, required=False)
            self.fields |= {f"counter_{row}": name, f"count_{row}": count}
        for row, trait in enumerate(character.traits):
            self.initial[f"trait_{row}"] = trait["text"]
            self.initial[f"category_{row}"] = trait["category"]
        for row, counter in enumerate(character.counters):
            self.initial[f"counter_{row}"] = counter["name"]
            self.initial[f"count_{row}"] = counter["value"]

    def _changed_rows(self, rows: list[tuple[forms.BoundField, forms.BoundField]]) -> list[Any]:
        """For each: the name that it was shown with, its name now, and its other value."""
        return [
            (self.data.get(name.html_initial_name, ""), *map(self.cleaned_data.get, names))
            for name, other in rows
            if set(names := (name.name, other.name)) & set(self.changed_data)
        ]

    def _apply_traits(self) -> None:
        rows = self._changed_rows(self.trait_rows())
        for was, text, category in sorted(rows, key=lambda row: bool(row[1])):
            if not text:
                self.character.lose_trait(was)
            elif was in self.character.trait_texts:
                self.character.change_trait(was, text, category)
            else:
                self.character.gain_trait(text, category)

    def _apply_counters(self) -> None:
        character = self.character
        for was, name, count in self._changed_rows(self.counter_rows()):
            if name != was:
                character.counters = [c for c in character.counters if c["name"] != was]
                if twice := sheet.repeated([*(c["name"] for c in character.counters), name]):
                    raise Refusal(f"There is already a counter called “{twice}”.")
            if name:
                character.set_counter(name, count or 0)


def _fighting_fields(character: Character) -> dict[str, forms.Field]:
    fields = sheet.fighting_fields()
    if character.is_player and character.base_ac == fights.BASE_AC:
        return fields
    ac = {"base_ac": sheet.number_field("AC before armour", 1, fights.MAX_AC)}
    return fields | ac if character.is_player else {"level": fields["level"], **ac}
