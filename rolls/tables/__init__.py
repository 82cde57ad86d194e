"""Random tables: their values, packs, rolling and reading. Nothing here imports Django."""
