"""How a name is mentioned in writing: `[[Odo]]`, `[[Odo|the miller]]` or `@Odo`."""

import re

BRACKETED = re.compile(r"\[\[([^\[\]|\n]{1,200})(?:\|([^\[\]\n]{1,200}))?\]\]")
# Not within a word, so that an email address is left alone.
AT_WORD = re.compile(r"(?<![\w@/])@(\w{1,200})")


def without_brackets(text: str) -> str:
    return BRACKETED.sub(lambda mention: mention[2] or mention[1], text)


def mentioning(name: str) -> str:
    """What to type to mention this name. Its words identify it, so brackets can be left out."""
    return "[[{}]]".format(" ".join(re.sub(r"[\[\]|]", " ", name).split()))
