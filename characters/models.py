"""A character: who it is, and the values that its game gives it."""

from django.db import models

from characters.fields import Choice, Text
from characters.sheet import Sheet
from characters.subject import Subject
from rolls.names import MAX_NAME


class Character(Subject):
    class Role(models.TextChoices):
        PLAYER = "player", "Player character"
        NPC = "npc", "NPC"
        FOE = "foe", "Foe"

    class Kind(models.TextChoices):
        PERSON = "person"
        PARTY = "party"
        ITEM = "item"
        VEHICLE = "vehicle"
        PLACE = "place"
        FACTION = "faction"

    class Standing(models.TextChoices):
        """How an NPC stands towards the player characters."""

        ALLY = "ally"
        NEUTRAL = "neutral"
        ENEMY = "enemy"

    class Fate(models.TextChoices):
        """Only an NPC who is alive turns up again unasked."""

        ALIVE = "alive"
        GONE = "gone"
        DEAD = "dead"

    role = models.CharField(max_length=10, choices=Role, default=Role.PLAYER)
    standing = models.CharField(max_length=10, choices=Standing, default="neutral")
    fate = models.CharField(max_length=10, choices=Fate, default="alive")
    kind = models.CharField(max_length=10, choices=Kind, default="person")
    concept = models.CharField(max_length=MAX_NAME, blank=True)
    values = models.JSONField(default=dict)  # By the key of each field. Use them through `sheet`.

    notes = models.TextField(blank=True)
    mentions = models.JSONField(default=dict)  # In the notes: subject numbers, by folded name.
    picture = models.PositiveIntegerField(null=True, blank=True)  # A picture's number.
    last_on_stage = models.PositiveIntegerField(default=0)  # An entry's number.

    class Meta(Subject.Meta):
        indexes = [
            *Subject.Meta.indexes,
            models.Index(fields=["campaign", "-last_on_stage", "number"], name="last_met"),
            models.Index(fields=["campaign", "role"], name="cast_by_role"),
        ]

    @property
    def sheet(self) -> Sheet:
        return self.campaign.game.sheet(self)

    @property
    def is_player(self) -> bool:
        return self.role == self.Role.PLAYER

    @property
    def shown_status(self) -> str:
        """Its fate or its standing, where that is not what its role would suggest."""
        is_foe = self.role == self.Role.FOE
        if self.is_player or (is_foe and self.fate == self.Fate.DEAD and self.sheet.has_fallen):
            return ""
        if self.fate != self.Fate.ALIVE:
            return self.get_fate_display()
        usual = self.Standing.ENEMY if is_foe else self.Standing.NEUTRAL
        return "" if self.standing == usual else self.get_standing_display()

    @property
    def is_hostile_foe(self) -> bool:
        """A foe that has not been won over."""
        return self.role == self.Role.FOE and self.standing == self.Standing.ENEMY

    def make_foe(self) -> None:
        self.role, self.standing = self.Role.FOE, self.Standing.ENEMY

    def searchable(self) -> list[str]:
        return [self.name, self.concept, *self.sheet.searchable(), self.notes]


# What every game asks about a character.
NAME = Text("Name", required=True, key="name")
CONCEPT = Text("In a few words", called="description", key="concept")
KIND = Choice("Kind", Character.Kind.choices, called="kind", key="kind")
IDENTITY = (NAME, CONCEPT, KIND)
# What it asks about an NPC. A blow or a parley changes these in passing, so they are silent.
STANDING = Choice("Standing", Character.Standing.choices, key="standing", silent=True)
FATE = Choice("Fate", Character.Fate.choices, key="fate", silent=True)
