"""Agreement on marked stretches of text. Marking nothing is an answer."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np

from .alpha import alpha_from_parts
from .estimates import Estimate
from .labels import Design

Spans = Collection[tuple[int, int, str]]
# Thai, Lao, Tibetan, Myanmar, Khmer, kana and Han have no spaces, so each character is a token.
_UNSPACED = "\u0e00-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\U00020000-\U0003ffff"
_TOKEN = re.compile(rf"[{_UNSPACED}]|(?:(?![{_UNSPACED}])[\w\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0dff])+|\S")


def exact_matches(a: Spans, b: Spans) -> int:
    """The spans, on both sides, that the other side has too. Over all their spans, this is F1."""
    return 2 * len(set(a) & set(b))


def overlapping_matches(a: Spans, b: Spans) -> int:
    """The spans, on both sides, that overlap one with the same label on the other."""
    return sum(
        any(label == other[2] and start < other[1] and other[0] < end for other in theirs)
        for ours, theirs in ((a, b), (b, a))
        for start, end, label in ours
    )


def token_alpha(design: Design, answers: Sequence[tuple[str, Spans]]) -> Estimate:
    """Nominal alpha over tokens, each valued by the labels that touch it. The interval treats items as the sample."""
    totals, sizes, observed = [], [], []
    for end, count in zip(np.cumsum(design.per_item).tolist(), design.per_item.tolist(), strict=True):
        tokens = [match.span() for match in _TOKEN.finditer(answers[end - 1][0])] if count >= 2 else []
        if not tokens:
            continue
        total: Counter[frozenset[str]] = Counter()
        differing = 0
        for left, right in tokens:
            votes = Counter(
                frozenset(label for start, stop, label in spans if start < right and left < stop)
                for _, spans in answers[end - count : end]
            )
            differing += count**2 - sum(n**2 for n in votes.values())
            total.update(votes)
        totals.append(total)
        sizes.append(count * len(tokens))
        observed.append(differing / (count - 1))
    values = sorted(set().union(*totals), key=sorted)
    counts = np.array([[total[value] for value in values] for total in totals], float).reshape(len(totals), len(values))
    size = np.array(sizes, dtype=int)
    to_all = size * size.sum() - counts @ counts.sum(axis=0)
    within = size**2 - (counts**2).sum(axis=1)
    return alpha_from_parts(size, np.array(observed), 2 * to_all - within, float(to_all.sum()), largest_distance=1)
