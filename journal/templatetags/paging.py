"""Page numbers for a list too long to show them all."""

from collections.abc import Iterable
from typing import Any

from django import template
from django.core.paginator import Page

register = template.Library()


@register.filter
def page_numbers(page: "Page[Any]") -> Iterable[object]:
    return page.paginator.get_elided_page_range(page.number, on_each_side=2, on_ends=1)
