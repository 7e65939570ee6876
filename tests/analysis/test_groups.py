import pytest

from support.reports import TEAMS, noisy_rows, report_of, rows_of


def test_groups_are_compared_item_by_item():
    found = report_of(rows_of(a="yyn", b="ynn", d="yny", e="yny"), team=TEAMS).groups["team"]
    assert [group.distribution["y"] for group in found.groups] == pytest.approx([3 / 6, 4 / 6])
    assert found.between[0].raw_agreement.value == pytest.approx((1 + 0.5 + 0) / 3)
    assert [(item.id, item.gap) for item in found.divided_items] == [("i002", 1), ("i001", 0.5)]


def test_groups_that_share_no_item_are_not_tested():
    rows = [row for row in noisy_rows("nominal") if (row[0] < "i030") == (TEAMS[row[1]] == "x")]
    found = report_of(rows, team=TEAMS).groups["team"]
    assert (found.p_value, found.between[0].alpha.reason) == (None, "no shared items")
    assert "cannot be compared" in found.reading


def test_p_is_corrected_for_the_attributes_that_were_tested():
    answers = {who: "yn" * 10 if who < "f" else "yynn" * 5 for who in "abcdefghij"}
    camp, other = ({who: str(who in part) for who in answers} for part in ("abcde", "acegi"))
    found = report_of(rows_of(**answers), camp=camp, other=other, name={who: who for who in answers}).groups
    # Ten people can be halved in 126 ways.
    assert (found["camp"].p_value, found["camp"].p_adjusted) == (1 / 126, 2 / 126)
    assert (found["name"].p_value, found["name"].groups) == (None, [])


def test_the_report_says_which_way_groups_differ():
    answers = {"a": "1213", "b": "1213", "c": "1223", "d": "2324", "e": "2324", "f": "2334"}
    found = report_of(rows_of(**answers), "ordinal", team=TEAMS).groups["team"]
    # The others on an item are two of one's own team and three of the other, which is a step away.
    assert [group.offset.value for group in found.groups] == pytest.approx([-3 / 5, 3 / 5])
    assert [group.name for group in found.highest_and_lowest] == ["y", "x"]
    favoured = found.groups[0].favours
    assert (favoured.label, favoured.share, favoured.others_share) == ("1", pytest.approx(5 / 12), 0)
    mixed = dict(zip("abcdef", "xyxyxy", strict=True))
    assert report_of(rows_of(**answers), "ordinal", team=mixed).groups["team"].highest_and_lowest is None
