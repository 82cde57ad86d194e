"""From bytes to text."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolls.tables.readers.files import text_of

WESTERN = [
    "1,Épée rouillée\n2,Château hanté\n3,Où est la clé ?",
    "1 señor\n2 niño",
    "1,“Lucky” coin – £5\n2,½ loaf of bread\n3,Rope",
    "1;Höyrylaiva\n2;Jäätynyt järvi\n3;Vanha mylly\n4;Kätketty avain",
]
CYRILLIC = ["1,Волк\n2,Старая мельница", "1,Їжак\n2,Ґанок і відьма\n3,Єнот", "1;да\n2;нет"]
UNICODE = ["1 👩‍🔬\n2 👨‍👩‍👧", "1 a\u200bb\u200bc\n2 \u200b", "1,я\n2,ты", "да;нет", "1 ⚔️☠★§¶"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", UNICODE + WESTERN + CYRILLIC)
def test_unicode_is_read_exactly_with_no_guess(text, encoding):
    assert text_of(text.encode(encoding)) == (text, [])


@given(st.text())
def test_any_utf8_is_read_exactly(text):
    assert text_of(f"1 {text}".encode()) == (f"1 {text}", [])


@pytest.mark.parametrize(
    ("text", "encoding", "named"),
    [(text, "cp1252", "Western") for text in WESTERN]
    + [(text, "cp1251", "Cyrillic") for text in CYRILLIC],
)
def test_windows_text_is_read_and_the_guess_is_named(text, encoding, named):
    read, [note] = text_of(text.encode(encoding))
    assert read == text
    assert named in note
