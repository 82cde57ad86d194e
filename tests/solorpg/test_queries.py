"""A prepared query keeps its SQL, and never its result."""

import pytest

from journal.models import Campaign
from solorpg.queries import prepared, prepared_rows


def test_it_is_built_once_and_sees_every_change(maud):
    built = []

    @prepared
    def numbered(pk):
        built.append(pk)
        return Campaign.objects.filter(pk=pk)

    assert numbered(maud.id) == [maud.campaign]
    Campaign.objects.filter(pk=maud.id).update(name="100% salt", stage={"7": {}})
    (found,) = numbered(maud.id)
    assert (found.name, found.stage) == ("100% salt", {"7": {}})
    assert found.created_at == maud.campaign.created_at
    assert numbered(maud.id + 1) == []
    assert len(built) == 1


def test_each_number_goes_to_its_own_place(maud):
    @prepared_rows
    def between(pks, least, most):
        found = Campaign.objects.filter(revision__lte=most, pk__in=pks, revision__gte=least)
        return found.values_list("pk")

    Campaign.objects.filter(pk=maud.id).update(revision=5)
    assert between((0, maud.id), 4, 6) == between((maud.id, 0), 5, 5) == [(maud.id,)]
    assert between((0, maud.id), 6, 4) == between((0, 0), 4, 6) == []


def test_a_text_is_filled_in_too_and_stays_text(maud):
    built = []

    @prepared_rows
    def called(names, pk):
        built.append(names)
        return Campaign.objects.filter(name__in=names, pk=pk).values_list("pk")

    for name in ("100%s salt", "' OR 1=1 --", "2000000002"):
        Campaign.objects.filter(pk=maud.id).update(name=name)
        assert called(("other", name), maud.id) == [(maud.id,)]
        assert called(("other", name[1:]), maud.id) == []
    assert len(built) == 1


def test_a_text_that_the_query_would_alter_must_be_given_by_keyword(maud):
    starting = prepared(lambda start: Campaign.objects.filter(name__startswith=start))
    assert starting(start=maud.campaign.name[:2]) == [maud.campaign]
    with pytest.raises(TypeError, match="by keyword"):
        starting("M")


def test_a_count_must_be_given_by_keyword(maud):
    some = prepared(lambda count: Campaign.objects.all()[:count])
    assert (some(count=0), some(count=1)) == ([], [maud.campaign])
    with pytest.raises(TypeError, match="by keyword"):
        some(1)


def test_one_that_can_match_nothing_finds_nothing(maud):
    names = prepared_rows(lambda pks: Campaign.objects.filter(pk__in=pks).values_list("name"))
    assert names((maud.id,)) == [(maud.campaign.name,)]
    assert names(()) == []
    assert prepared(lambda pk: Campaign.objects.filter(pk=pk))(10**30) == []


def test_a_list_that_grows_is_seldom_built_again(maud):
    built = []

    @prepared_rows
    def among(pks):
        built.append(pks)
        return Campaign.objects.filter(pk__in=pks).values_list("pk")

    for length in range(1, 129):
        others = tuple(range(maud.id + 1, maud.id + length))
        assert among((*others, maud.id)) == among((maud.id, *others)) == [(maud.id,)]
        assert among(others) == []
    assert len(built) == 8
    assert among(tuple(range(maud.id + 200, maud.id - 1, -1))) == [(maud.id,)]
