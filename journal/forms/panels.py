"""The short forms beside the journal, the sheet's correction form, and pictures."""

from django import forms

from characters.correction import CorrectionForm
from characters.forms import PhraseField, category_field, number_field
from characters.models import MAX_COUNT
from journal.actions import cast, sheet, threads
from journal.actions.events import happened
from journal.commands.base import Done
from journal.commands.cast import read_traits
from journal.facts.story import Illustration
from journal.forms.base import ActionForm, TextField, cleaned
from journal.linking import refuse_taken_name
from journal.models import Picture
from journal.outcome import Outcome
from journal.pictures import keep_picture, redrawn
from journal.turn import Turn
from rolls.names import fold
from rolls.refusal import Refusal
from rolls.tables.values import Foe


class TraitForm(ActionForm):
    trait = PhraseField(label="Trait")
    category = category_field()

    def act(self, turn: Turn) -> Done:
        values = self.cleaned_data
        return sheet.gain_trait(turn, turn.hero, values["trait"], values["category"])


class CounterForm(ActionForm):
    name = PhraseField(label="Name")
    count = number_field("Count", -MAX_COUNT, MAX_COUNT)

    def act(self, turn: Turn) -> Done:
        name = self.cleaned_data["name"]
        known = (c["name"] for c in turn.hero.counters if fold(c["name"]) == fold(name))
        return sheet.set_counter(turn, turn.hero, next(known, name), self.cleaned_data["count"])


class NpcForm(ActionForm):
    name = PhraseField(label="Name")
    strength = forms.RegexField(r"^(endurance|level) [0-9]{1,2}$")
    traits = TextField()

    def act(self, turn: Turn) -> Done:
        name, traits = self.cleaned_data["name"], read_traits(self.cleaned_data["traits"])
        measure, number = self.cleaned_data["strength"].split()
        if measure == "level":
            return cast.join(turn, cast.make_foe(turn, Foe(name, int(number)), traits))
        return cast.join(turn, cast.make_npc(turn, name, int(number), traits))


class ThreadForm(ActionForm):
    name = PhraseField(label="Thread")

    def act(self, turn: Turn) -> Done:
        return threads.open_thread(turn, self.cleaned_data["name"])


class ClockForm(ActionForm):
    name = PhraseField(label="Name")
    segments = forms.IntegerField()

    def act(self, turn: Turn) -> Done:
        return threads.start_clock(turn, self.cleaned_data["name"], self.cleaned_data["segments"])


class CorrectForm(ActionForm):
    character = forms.IntegerField(min_value=1)

    def act(self, turn: Turn) -> Done:
        character = turn.character(self.cleaned_data["character"])
        correction = CorrectionForm(self.data, character, turn.campaign.rules)
        cleaned(correction)
        if not correction.has_changed():
            return Outcome(notice="Nothing was changed.")
        correction.apply()
        if "name" in correction.changed_data:
            refuse_taken_name(turn.campaign, character.name, character.number)
        return happened(turn, "correct", character)


class PictureForm(ActionForm):
    picture = forms.FileField()

    def clean_picture(self) -> Picture:
        try:
            return redrawn(self.cleaned_data["picture"])
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None

    def act(self, turn: Turn) -> Done:
        picture = self.cleaned_data["picture"]
        number = keep_picture(turn.campaign, picture)
        return turn.record(Illustration(picture=number, width=picture.width, height=picture.height))
