"""Sending a part of the play screen only if it has changed."""

from collections.abc import Hashable, Iterable
from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from journal.play.parts import whole_row

register = template.Library()


@register.simple_block_tag(takes_context=True)  # type: ignore[attr-defined, untyped-decorator, unused-ignore]
def part(context: template.Context, content: SafeString, element_id: str) -> str:
    """What it encloses goes into the element with this id, unless the page has it there already."""
    changed = context["drawn"].to_send(element_id, content).items()
    pieces = (f'<div data-draw="inside {name}">{markup}</div>' for name, markup in changed)
    return SafeString("".join(pieces))


@register.simple_block_tag(takes_context=True)  # type: ignore[attr-defined, untyped-decorator, unused-ignore]
def inner_part(context: template.Context, content: SafeString, element_id: str) -> str:
    """Something small that changes more often than the part around it, and can be sent alone."""
    drawn = context.get("drawn")
    return SafeString(drawn.set_aside(element_id, content)) if drawn else content


@register.simple_tag(takes_context=True)
def rows(context: template.Context, contents: Iterable[SafeString]) -> SafeString:
    """A list item for each. When their part is sent, it leaves out those that the page has."""
    drawn = context.get("drawn")
    return SafeString("".join(map(drawn.set_row_aside if drawn else whole_row, contents)))


@register.simple_tag
def include_kept(name: str, **values: Hashable) -> SafeString:
    """A template that sees only these values, and is rendered once for the same ones."""
    return _rendered(name, tuple(values.items()))


@lru_cache(maxsize=256)
def _rendered(name: str, values: tuple[tuple[str, Hashable], ...]) -> SafeString:
    return render_to_string(name, dict(values))
