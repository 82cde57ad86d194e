import re
from threading import BoundedSemaphore

import pytest

from journal.export import pdf
from tests.game import text_of
from tests.journal.export.files import add_picture, ask, download, run, words


def pages(game):
    text = run("pdftotext", "-layout", "-", "-", stdin=download(game, "pdf"))
    return [" ".join(page.split()) for page in text.split("\f")[:-1]]


@pytest.fixture
def no_system_fonts(monkeypatch, tmp_path):
    config = tmp_path / "fonts.conf"
    config.write_text(f"<fontconfig><dir>{tmp_path}</dir></fontconfig>")
    monkeypatch.setenv("FONTCONFIG_FILE", str(config))


@pytest.fixture
def long_story(maud):
    for session in ("Downriver", "Vell"):
        maud.say(f"/session {session}", *(f"{session}{n} " + "and on " * 90 for n in range(12)))
    add_picture(maud, "The weir")
    return maud


@pytest.mark.parametrize("volume", [pdf.VOLUME, 5000], ids=["at once", "in volumes"])
def test_contents_running_heads_and_folios_match_the_pages(long_story, monkeypatch, volume):
    monkeypatch.setattr(pdf, "VOLUME", volume)
    title, contents, *body = pages(long_story)
    assert title.startswith("The Salt Road The story of Maud Tarrow")
    starts = dict(re.findall(r"(Downriver|Vell|The cast)[ .]+(\d+)", contents))
    assert len(starts) == 3
    for name, page in starts.items():
        assert name in body[int(page) - 3][:40]
    assert [int(page.split()[-1]) for page in body] == list(range(3, len(body) + 3))
    assert body[1].startswith("The Salt Road")
    assert body[2].startswith("Session 2: Downriver")
    told = re.findall(r"(?:Downriver|Vell)\d+|The weir", " ".join(body))
    assert told == [f"{s}{n}" for s in ("Downriver", "Vell") for n in range(12)] + ["The weir"]


def test_our_own_fonts_are_enough_for_european_languages(every_kind, no_system_fonts):
    maud, _ = every_kind
    maud.say("Łódź, *Привет*, **Ελλάδα**, Việt.")
    assert "Łódź, Привет, Ελλάδα, Việt." in words(maud, "pdf")
    fonts = run("pdffonts", "-", stdin=download(maud, "pdf"))
    assert "Literata" in fonts
    assert "Inter" in fonts


def test_other_scripts_and_emoji_use_the_systems_fonts(maud):
    if not all(run("fc-list", f":charset={code}") for code in ("5869", "1f410")):
        pytest.skip("This computer has no font for Japanese, or none for emoji.")
    maud.say("塩の道 🐐 👩‍🌾 ❤️")
    assert "塩の道🐐" in words(maud, "pdf").replace(" ", "")


def test_characters_with_no_font_are_named_and_html_is_offered(maud, no_system_fonts):
    maud.say("/ask 塩?", "The 🐐.")
    response = ask(maud, "pdf")
    assert response.status_code == 422
    assert "no font for 塩 (U+5869), 🐐 (U+1F410), so" in text_of(response)
    assert "Export as HTML instead" in text_of(response)


def test_only_a_few_of_many_missing_characters_are_named(maud, no_system_fonts):
    maud.say("".join(map(chr, range(0x4E00, 0x5A00))))
    message = text_of(ask(maud, "pdf"))
    assert message.count("(U+") == 8
    assert "and others" in message


def test_nothing_long_runs_off_the_page(maud):
    maud.say("Q" * 200, "/ask " + "why " * 3000 + "End?", "/roll 1000d20", "/scene " + "Z" * 200)
    traits = [{"text": f"{n}" + " xylo" * 39, "category": ""} for n in range(100)]
    maud.campaign.characters.update(traits=traits)
    text = "".join(pages(maud))
    assert text.count("xylo") == 3900
    # The scene's title stands in the contents too.
    assert (text.count("Q"), text.count("why"), text.count("Z")) == (200, 3000, 400)


def test_a_typesetter_that_fails_is_an_alert_and_not_a_broken_file(maud):
    add_picture(maud)
    maud.campaign.pictures.update(content=b"damaged")
    response = ask(maud, "pdf")
    assert response.status_code == 422
    assert "The PDF could not be made" in text_of(response)


def test_a_server_busy_with_other_pdfs_says_so_and_starts_no_more(maud, monkeypatch):
    monkeypatch.setattr(pdf, "_PRESSES", presses := BoundedSemaphore(1))
    with presses:
        assert "Other PDFs are being typeset" in text_of(ask(maud, "pdf"))
    assert download(maud, "pdf").startswith(b"%PDF")
    assert presses.acquire(blocking=False)
