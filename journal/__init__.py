"""Campaigns and their journals: entries, actions, commands, the play screen and exports."""
