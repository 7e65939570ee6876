from itertools import permutations

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from dissensus.stats.span_matches import SpanTable, item_matches

SPANS = st.frozensets(
    st.builds(
        lambda start, length, label: (start, start + length, label),
        st.integers(0, 12),
        st.integers(1, 6),
        st.sampled_from("ab"),
    ),
    max_size=8,
)


def touched(ours, theirs):
    return sum(any(x[2] == y[2] and x[0] < y[1] and y[0] < x[1] for y in theirs) for x in ours)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(SPANS, min_size=2, max_size=4))
def test_matches_are_those_that_comparing_every_two_spans_finds(answers):
    pairs = list(permutations(answers, 2))
    marked, exact = [len(a) + len(b) for a, b in pairs], [2 * len(a & b) for a, b in pairs]
    overlapping = [touched(a, b) + touched(b, a) for a, b in pairs]
    assert item_matches(answers) == (sum(marked), sum(exact), sum(overlapping))
    table, rows = SpanTable(answers), np.array(list(permutations(range(len(answers)), 2))).T
    found = [count(*rows).tolist() for count in (table.marked, table.exact, table.overlapping)]
    assert found == [marked, exact, overlapping]
