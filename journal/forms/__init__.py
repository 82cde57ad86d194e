"""The play screen's forms, by the name that each is sent with."""

from journal.forms import composer, editing, panels
from journal.forms.base import ActionForm

_SHARED: dict[str, type[ActionForm]] = {
    "write": composer.WriteForm,
    "ask": composer.AskForm,
    "table": composer.TableForm,
    "dice": composer.DiceForm,
    "trait": panels.TraitForm,
    "counter": panels.CounterForm,
    "npc": panels.NpcForm,
    "thread": panels.ThreadForm,
    "clock": panels.ClockForm,
    "correct": panels.CorrectForm,
    "picture": panels.PictureForm,
    "edit": editing.EditForm,
    "insert": editing.InsertForm,
    "move": editing.MoveForm,
    "aside": editing.AsideForm,
    "delete": editing.DeleteForm,
    "restore": editing.RestoreForm,
}
FORMS: dict[str, dict[str, type[ActionForm]]] = {
    "traits": _SHARED | {"check": composer.TraitsCheckForm},
    "skills": _SHARED | {"check": composer.SkillsCheckForm, "fight": composer.FightForm},
}
