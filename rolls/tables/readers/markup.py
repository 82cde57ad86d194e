"""Readable words from inline Markdown, Obsidian's links and rolls, and HTML."""

import html
import re

from rolls.tables.readers.words import call, printable, thrown

# No pattern can run past its own opening character, which keeps each of them linear.
LINK = re.compile(r"!?\[([^\[\]]*)\]\(((?:[^()\[\]]|\([^()\[\]]*\))*)\)")
_ANY = re.compile(r"[*_`\[<&\\]")
_ROLLER = re.compile(r"`dice(?:-mod|[-+])? ?:([^`]*)`", re.IGNORECASE)
_WIKILINK = re.compile(r"!?\[\[([^\[\]]*)\]\]")
_EMPHASIS = [
    re.compile(r"(?<!\\)\*\*(?=\S)([^*]*(?:\*[^*]+\*[^*]*)?)\*\*"),
    re.compile(r"(?<![\w\\])__([^_]+)__(?!\w)"),
    re.compile(r"(?<![\w\\*])\*([^*\s][^*]*)(?<![\s\\])\*(?!\w)"),
    re.compile(r"(?<![\w\\])_([^_\s][^_]*)(?<![\s\\])_(?!\w)"),
    re.compile(r"`([^`]+)`"),
]
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
# Only real tags: a table may well hold “<name> the Bold”.
_BREAK = re.compile(
    r"</?(?:br|p|div|[uo]l|li|h[1-6r]|table|t[rdh]|tbody|thead|section|blockquote)(?:[ /][^<>]*)?>",
    re.IGNORECASE,
)
_TAG = re.compile(
    r"</?(?:[abisu]|em|strong|span|su[bp]|code|font|img|small|mark)(?:[ /][^<>]*)?>", re.IGNORECASE
)
_ENTITY = re.compile(r"&#?\w{1,32};")


def from_markdown(text: str) -> str:
    if not _ANY.search(text):
        return text
    text = _ROLLER.sub(_roller, text)
    text = _WIKILINK.sub(lambda link: _label(link[1]), text)
    text = LINK.sub(r"\1", text)
    for emphasis in _EMPHASIS:
        text = emphasis.sub(r"\1", text)
    return from_html(_ESCAPE.sub(r"\1", text))


def from_html(text: str) -> str:
    text = _TAG.sub("", _BREAK.sub(" ", text))
    return " ".join(_ENTITY.sub(lambda entity: printable(html.unescape(entity[0])), text).split())


def _roller(code: re.Match[str]) -> str:
    formula = code[1].strip()
    link = _WIKILINK.search(formula)
    if not link:
        return thrown(formula.partition("|")[0].rstrip("\\ "))
    target = link[1].partition("|")[0].rstrip("\\")
    key = f"^{target.rpartition('^')[2]}" if "^" in target else target.rpartition("#")[2]
    roll = call(key, _label(link[1]))
    times = formula[: link.start()].strip().removesuffix("d")
    if times.isdecimal() and len(times) == 1:
        return "; ".join([roll] * int(times))
    return f"{thrown(times)} × {roll}" if times else roll


def _label(link: str) -> str:
    return re.sub(r"[#^]+", " ", link.rpartition("|")[2]).strip()
