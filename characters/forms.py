"""Fields that creation and correction share, with the ranges that the rules allow."""

from typing import Any

from django import forms

from characters.models import MAX_COUNT, MAX_ENDURANCE
from rolls import fights, skills, traits
from rolls.names import MAX_NAME, fold


class PhraseField(forms.CharField):
    """A name or trait. Too long a one is refused, never cut short by the browser."""

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=MAX_NAME, **options)

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())

    def widget_attrs(self, widget: forms.Widget) -> dict[str, str]:
        return {"dir": "auto", "autocomplete": "off"}


def number_field(label: str, low: int, high: int, **options: Any) -> forms.IntegerField:
    out_of_range = f"{label} goes from {low:,} to {high:,}."
    return forms.IntegerField(
        label=label,
        min_value=low,
        max_value=high,
        error_messages={"min_value": out_of_range, "max_value": out_of_range},
        **options,
    )


def category_field(*, npc: bool = False) -> forms.ChoiceField:
    kinds = (*traits.CATEGORIES, *(traits.NPC_CATEGORIES if npc else ()))
    choices = [("", "No category"), *((kind, kind.capitalize()) for kind in kinds)]
    return forms.ChoiceField(label="Category", choices=choices, required=False)


def endurance_fields(**options: Any) -> dict[str, forms.Field]:
    return {
        "endurance": number_field("Endurance", 0, MAX_ENDURANCE, **options),
        "full_endurance": number_field("Full endurance", 1, MAX_ENDURANCE, **options),
    }


def fighting_fields(**options: Any) -> dict[str, forms.Field]:
    armours = [(bonus, name.capitalize()) for bonus, name in enumerate(fights.ARMOURS)]
    return {
        "level": number_field("Level", 1, fights.MAX_LEVEL, **options),
        "xp": number_field("XP", 0, MAX_COUNT, **options),
        "armour": forms.TypedChoiceField(label="Armour", choices=armours, coerce=int, **options),
        "shield": forms.BooleanField(label="Shield", required=False),
    }


def stat_fields(lowest: int, **options: Any) -> dict[str, forms.Field]:
    return {
        stat: number_field(name, lowest, skills.MAX_STAT, **options)
        for stat, name in skills.STATS.items()
    }


def skill_fields(**options: Any) -> dict[str, forms.Field]:
    return {
        name: number_field(name.capitalize(), 0, skills.MAX_RANK, help_text=skill.covers, **options)
        for name, skill in skills.SKILLS.items()
    }


def repeated(names: list[str]) -> str:
    """The first name that stands twice, if any."""
    folded = [fold(name) for name in names]
    return next((name for i, name in enumerate(names) if folded[i] in folded[:i]), "")
