"""The world of a campaign: a page for each character, place, faction, thing, thread and clock."""
