"""A campaign's own choices: at the start, and in its settings."""

from typing import Any

from django import forms
from django.contrib.auth.models import User

from characters.forms import PhraseField
from journal.forms.base import TextField
from journal.models import Campaign
from rolls.models import OwnPack
from rolls.tables.builtin import SETTINGS


class SettingsForm(forms.Form):
    title = PhraseField(label="Campaign name")
    uses_marks = forms.BooleanField(label="Learn slowly, with Marks", required=False)
    builtin_packs = forms.MultipleChoiceField(
        choices=[(slug, slug.capitalize()) for slug in SETTINGS],
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    own_packs = forms.ModelMultipleChoiceField(
        OwnPack.objects.none(), widget=forms.CheckboxSelectMultiple, required=False
    )

    def __init__(self, *args: Any, owner: User, **options: Any) -> None:
        super().__init__(*args, **options)
        own_packs: Any = self.fields["own_packs"]
        own_packs.queryset = OwnPack.objects.filter(owner=owner).defer("document")

    def apply(self, campaign: Campaign) -> None:
        """All but `own_packs`, which a campaign can take only once it is saved."""
        values = self.cleaned_data
        campaign.name, campaign.uses_marks = values["title"], values["uses_marks"]
        campaign.builtin_packs = [slug for slug in SETTINGS if slug in values["builtin_packs"]]


class NewCampaignForm(SettingsForm):
    title = PhraseField(
        label="Campaign name", required=False, help_text="Left empty, it is named after the hero."
    )
    rules = forms.ChoiceField(choices=Campaign.Rules.choices, initial="traits")
    opening = TextField(label="Opening scene")
    goal = PhraseField(label="Goal", required=False)
