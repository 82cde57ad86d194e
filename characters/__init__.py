"""Sheets: player characters and NPCs, their creation, and what a hit or a Level does."""
