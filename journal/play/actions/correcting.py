"""Correcting a sheet, and renaming any subject."""

from django import forms

from characters.correction import CorrectionForm
from characters.subject import Subject
from journal.entries.events import define_event
from journal.entries.names import refuse_taken_name
from journal.ledger.turn import Turn
from journal.models import Entry
from journal.play.actions.standing import follow_change, now
from journal.play.commands import Done
from journal.play.forms import ActionForm, cleaned, sent_as
from journal.play.outcome import Outcome
from rolls.names import checked_name
from rolls.refusal import Refusal

define_event("correct", "Correction for {who}")
define_event("rename", "“{was}” is now “{who}”", describes="name")


def rename(turn: Turn, subject: Subject, name: str) -> Entry:
    was, subject.name = subject.name, checked_name(name)
    if subject.name == was:
        raise Refusal("That is already its name. Type the new one.")
    refuse_taken_name(turn.campaign, subject)
    return turn.record_event("rename", subject, was=was)


@sent_as("correct")
class CorrectForm(ActionForm):
    character = forms.IntegerField(min_value=1)

    def act(self, turn: Turn) -> Done:
        character = turn.character(self.cleaned_data["character"])
        correction = CorrectionForm(self.data, character)
        cleaned(correction)
        if not correction.has_changed():
            return Outcome(notice="Nothing was changed.")
        correction.apply()
        if "name" in correction.changed_data:
            refuse_taken_name(turn.campaign, character)
        chosen = [key for key in ("standing", "fate") if key in correction.changed_data]
        values = [getattr(character, key) for key in chosen]
        for value in values:
            follow_change(turn, character, value)
        figures = [now(character, value) for value in values]
        return turn.record_event("correct", character, figures=figures)
