"""What the ledger tracks of the campaign itself, its sessions and its entries."""

from typing import Annotated

import pydantic

from characters.fields import Field, Flag
from characters.fields.loose import CampaignValues
from journal.interfaces.changes import Change
from journal.interfaces.facts import Edge
from journal.interfaces.tracked import Tracked, track
from journal.models import Campaign, Entry, Session, UsedRows
from rolls.schema import Name, Serial, SerialOrZero

MAX_ON_STAGE = 10_000  # They are fetched by number, and a query takes only so many.
_NumberAsKey = Annotated[str, pydantic.Field(pattern=r"^[1-9][0-9]{0,8}$")]
Stage = Annotated[
    dict[_NumberAsKey, dict[_NumberAsKey, Edge]], pydantic.Field(max_length=MAX_ON_STAGE)
]
Whereabouts = Annotated[dict[Name, SerialOrZero], pydantic.Field(max_length=20)]
OnOffer = Annotated[list[tuple[Serial, Name]], pydantic.Field(max_length=20)]
Marks = Annotated[str, pydantic.Field(pattern=r"^[0-9a-f]{1,32}$")]


@track
class TheCampaign(Tracked[Campaign]):
    key, plural, model = "campaign", "", Campaign

    active = Field("Active character", 0, value_type=SerialOrZero)
    stage = Field[dict[str, dict[str, int]]]("In the scene", {}, value_type=Stage)
    whereabouts = Field[dict[str, int]]("Whereabouts", {}, value_type=Whereabouts)
    on_offer = Field[list[list[int | str]]]("On offer", [], value_type=OnOffer)
    values = CampaignValues()

    def find(self, campaign: Campaign, number: int) -> Campaign:
        return campaign

    def panel_for(self, change: Change) -> str:
        if change.field == "whereabouts":
            is_same_adventure = change.before.get("adventure") == change.after.get("adventure")
            return "map" if is_same_adventure else "plot"
        if change.field == "stage":
            return "on-stage" if change.before.keys() == change.after.keys() else "scene"
        return "" if change.field == "on_offer" else self.panel

    def number_of(self, thing: Campaign) -> int:
        return 0

    def name_of(self, thing: Campaign) -> str:
        return ""


@track
class Sessions(Tracked[Session]):
    key, plural, model = "session", "sessions", Session

    exists = Flag("Exists")
    trashed = Flag("In the trash")

    def panel_for(self, change: Change) -> str:
        return "session" if change.field == "exists" else self.panel


@track
class UsedTableRows(Tracked[UsedRows]):
    key, plural, model = "used_rows", "used_rows", UsedRows
    is_bookkeeping = True

    marks = Field("Used rows", "0", value_type=Marks, silent=True)

    def name_of(self, thing: UsedRows) -> str:
        return ""


@track
class Entries(Tracked[Entry]):
    key, plural, model = "entry", "entries", Entry
    panel = ""

    trashed = Flag("In the trash")

    def name_of(self, thing: Entry) -> str:
        return ""  # Its words must not outlast the emptying of the trash.
