"""The packs that come with solorpg."""

from functools import cache
from importlib.resources import files

from rolls.tables.packfile import read_pack
from rolls.tables.values import Pack

CORE = "core"
SETTINGS = ("fantasy", "space", "mystery")


@cache
def read_builtin(slug: str) -> Pack:
    return read_pack(files("rolls").joinpath(f"packs/{slug}.toml").read_text(encoding="utf-8"))
