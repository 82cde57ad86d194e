"""Links to the parts of a campaign."""

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag(takes_context=True)
def section_link(context: template.Context, name: str, label: str) -> SafeString:
    """Marked as current on any page at or below its address. Play has nothing below it."""
    url, here = reverse(name, args=[context["campaign"].pk]), context["request"].path
    current = here == url or (name != "play" and here.startswith(url))
    return format_html(
        '<a href="{}" aria-current="{}">{}</a>', url, "page" if current else "false", label
    )
