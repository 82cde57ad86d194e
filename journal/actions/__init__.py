"""What a player can do. Buttons and typed commands both call these, with a turn."""
