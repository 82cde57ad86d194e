import pytest

from rolls.names import find, fold
from rolls.refusal import Refusal


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("elodie", "ÉLODIE"),
        ("дракон", "Дракон"),
        ("l'epee", "L’Épée"),
        ("soren", "Søren"),
        ("ｶ", "カ"),
    ],
)
def test_case_and_accents_do_not_matter(typed, written):
    assert fold(typed) == fold(written)


def test_marks_that_make_another_letter_do_matter():
    assert fold("カ") != fold("ガ")


def test_a_whole_name_beats_a_word_of_another():
    assert find("odo", ["Odo's wife", "Odo"], "NPC") == "Odo"


def test_an_ambiguous_word_names_the_candidates():
    with pytest.raises(Refusal, match="One good eye or A good boat"):
        find("good", ["One good eye", "A good boat", "Goodness"], "trait")
