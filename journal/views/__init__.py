"""The pages. Each view finds its campaign through `journal.access`, acts, and renders."""
