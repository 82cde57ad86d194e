"""Finding the characters and pages that a text mentions, and making the pages that are new."""

from itertools import islice
from typing import Any

from django.db.models import F, QuerySet, Value

from characters.models import Character
from characters.subject import Subject
from journal.interfaces.tracked import subject_kinds
from journal.models import Campaign, Page
from journal.text.directory import Directory
from journal.text.mentions import JOINTS, possible_names
from journal.text.plain_names import PLAIN, Known, names_for, standing_in
from journal.text.prose import WrittenNames, written_names
from rolls.names import checked_name, fold, shorten
from rolls.refusal import Refusal
from solorpg.queries import prepared_rows
from solorpg.saving import save_new

MAX_MENTIONS = 200
_PERSON = Character.Kind.PERSON.value


def link_mentions(campaign: Campaign, text: str, linked: dict[str, int]) -> dict[str, int]:
    """Subject numbers by folded name. What is already `linked` stays so, whatever its name now.

    A name in brackets that nothing has becomes a page; a bare `@word` is only ever a link.
    """
    written = written_names(text)
    return _link_marked(campaign, written, _known(campaign), linked) if written else {}


def link_prose(
    campaign: Campaign, text: str, linked: dict[str, int], was: str = ""
) -> dict[str, int]:
    """The same, with the known names that nothing marks.

    If it `was` another text, then such names that stood there stay as they were, `linked` or not.
    So a link that has been removed does not come back with an edit.
    """
    written, known = written_names(text), _known(campaign)
    marked = _link_marked(campaign, written, known, linked) if written else {}
    plain = {key: number for key, number in linked.items() if key.startswith(PLAIN)}
    kept = {key: plain[key] for key in sorted(standing_in(text, plain))}
    found = _plain_names(text, known)
    seen_before = standing_in(was, found) if was else set()
    return marked | {key: n for key, n in found.items() if key not in seen_before} | kept


def _link_marked(
    campaign: Campaign, written: WrittenNames, known: Known, linked: dict[str, int]
) -> dict[str, int]:
    """The pages that it makes join those that are `known`."""
    if len(written) > MAX_MENTIONS:
        raise Refusal(f"An entry can mention up to {MAX_MENTIONS} names. Split it in two.")
    directory = _directory(known)
    new_pages = []
    for folded, name in written.bracketed.items():
        if folded not in linked and not directory.find(folded):
            page = Page(campaign=campaign, number=campaign.next_subject(), name=checked_name(name))
            page.derive()
            new_pages.append(page)
            directory.add(page.number, folded)
            known.append((page.number, page.name, False))
    save_new(new_pages)
    return _bound(written, directory, linked)


def _plain_names(text: str, known: Known) -> dict[str, int]:
    return dict(islice(names_for(text, known).links_in(text).items(), MAX_MENTIONS))


def with_plain_link(
    campaign: Campaign, text: str, mentions: dict[str, int], name: str, *, linked: bool
) -> dict[str, int]:
    """A text's mentions, with the link on one plain name removed or put back."""
    changed = {key: number for key, number in mentions.items() if key != PLAIN + name}
    if linked:
        number = _plain_names(text, _known(campaign)).get(PLAIN + name)
        if number is None:
            raise Refusal(f"“{shorten(name)}” no longer names one thing here. Link it with @.")
        changed[PLAIN + name] = number
    return changed


def _known(campaign: Campaign) -> Known:
    models = tuple(kind.model for kind in subject_kinds() if kind.mentionable)
    rows = _known_in(campaign.pk, models=models)
    return [(number, name, kind == _PERSON) for number, name, kind in rows]


@prepared_rows
def _known_in(campaign_id: int, *, models: tuple[type[Subject], ...]) -> QuerySet[Subject, Any]:
    """In one query, since it is made for every paragraph."""
    queries = []
    for model in models:
        subjects = model.objects.in_play().filter(campaign=campaign_id).order_by()
        with_kind = subjects.annotate(its_kind=F("kind") if model is Character else Value(""))
        queries.append(with_kind.values_list("number", "name", "its_kind"))
    known: QuerySet[Subject, Any] = queries[0].union(*queries[1:], all=True)
    return known


def known_mentions(campaign: Campaign, text: str) -> dict[str, int]:
    """For a text that the player did not write, such as a table's result: it makes no pages."""
    written = written_names(text)
    return _bound(written, _directory(_known(campaign)), {}) if written else {}


def _directory(known: Known) -> Directory:
    people = [(number, name) for number, name, is_person in known if is_person]
    others = [(number, name) for number, name, is_person in known if not is_person]
    return Directory(sorted(people), sorted(others))


def _bound(written: WrittenNames, directory: Directory, linked: dict[str, int]) -> dict[str, int]:
    mentions = {}
    choices = [[folded] for folded in written.bracketed]
    choices += [_names_in(word, linked) for word in written.at_words.values()]
    for names in choices:
        for folded in names:
            found = {linked[folded]} if folded in linked else directory.find(folded)
            if len(found) == 1:
                (mentions[folded],) = found
            if found:
                break
    return mentions


def _names_in(word: str, linked: dict[str, int]) -> list[str]:
    """Folded, longest first. `@Odo's` may mean Odo, but `@Jean-Luc` does not mean Jean."""
    names = []
    for name in possible_names(word):
        rest = word[len(name) :]
        ends_here = not rest or (rest[0] in JOINTS and not _begins_a_name(rest[1:]))
        if ends_here or fold(name) in linked:
            names.append(fold(name))
    return names


def _begins_a_name(rest: str) -> bool:
    return rest[0].isupper() and rest != "S"  # As in “@ODO'S”.
