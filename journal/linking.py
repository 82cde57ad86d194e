"""Finding the characters and pages that a text mentions, and making the pages that are new."""

from journal.mentions import AT_WORD
from journal.models import Campaign, Page
from journal.prose import bracketed_names
from rolls.names import checked_name, fold, matching
from rolls.refusal import Refusal

MAX_MENTIONS = 200


def mentionable(campaign: Campaign) -> list[tuple[int, str]]:
    """The number and name of each character and page."""
    return [
        *campaign.characters.in_play().values_list("number", "name"),
        *campaign.pages.in_play().values_list("number", "name"),
    ]


def taken_names(campaign: Campaign, but: int = 0) -> set[str]:
    """Folded. No two characters or pages share a name, so that a typed one means one thing."""
    return {fold(name) for number, name in mentionable(campaign) if number != but}


def refuse_taken_name(campaign: Campaign, name: str, but: int = 0) -> None:
    if fold(name) in taken_names(campaign, but):
        raise Refusal(f"“{name}” is already in the world. Choose another name.")


def add_page(campaign: Campaign, name: str, kind: str = "thing", notes: str = "") -> Page:
    """The caller saves the campaign, which has given out a number."""
    name = checked_name(name)
    refuse_taken_name(campaign, name)
    return campaign.pages.create(number=campaign.next_subject(), name=name, kind=kind, notes=notes)


def link_mentions(campaign: Campaign, text: str, linked: dict[str, int]) -> dict[str, int]:
    """Subject numbers by folded name. What is already `linked` stays so, whatever its name now.

    A name in brackets that nothing has becomes a page; a bare `@word` is only ever a link.
    """
    names = bracketed_names(text) if "[[" in text else []
    bracketed = {fold(name): name for name in names if fold(name)}
    written = dict.fromkeys([*bracketed, *(fold(match[1]) for match in AT_WORD.finditer(text))])
    if len(written) > MAX_MENTIONS:
        raise Refusal(f"An entry can mention up to {MAX_MENTIONS} names. Split it in two.")
    mentions = {name: linked[name] for name in written if name in linked}
    new = [name for name in written if name not in linked]
    known = mentionable(campaign) if new else []
    for name in new:
        found = matching(name, known, lambda subject: subject[1])
        if len(found) == 1 or (found and fold(found[0][1]) == name):
            mentions[name] = found[0][0]
        elif name in bracketed and not found:
            page = add_page(campaign, bracketed[name])
            mentions[name] = page.number
            known.append((page.number, page.name))
    return mentions
