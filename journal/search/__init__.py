"""Searching a campaign, without regard to case or accents."""
