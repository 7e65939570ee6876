from dissensus.analysis.grouping import form_groups


def test_ages_are_cut_into_bands_in_their_order():
    found = form_groups(["9", "18", "19", "25", "30", "31", "44", "58", "100", "Not saying", "not saying "])
    assert found.names == ["9 to 19", "25 to 31", "44 to 100", "Not saying"]
    assert found.group.tolist() == [0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3]
    assert found.notes == ["The numbers are cut into 3 bands of about equally many people."]


def test_the_points_of_a_scale_stay_groups():
    assert form_groups([10, 10, 2, 2, 1, 1]).names == ["1", "2", "10"]


def test_people_who_are_alone_or_gave_nothing_are_left_out_and_counted():
    found = form_groups(["Kenya", "Peru", "Kenya", "Laos", None, "Peru", "Fiji"])
    assert found.group.tolist() == [0, 1, 0, -1, -1, 1, -1]
    assert [note.rpartition(": ")[2] for note in found.notes] == ["2 annotators.", "1 annotator."]


def test_of_very_many_groups_the_largest_are_kept():
    found = form_groups([f"town {number:02}" for number in range(25)] * 2 + ["town 24"])
    assert len(found.names) == 20 and "town 24" in found.names
    assert found.notes == ["Left out, as not in the 20 largest groups: 10 annotators."]
