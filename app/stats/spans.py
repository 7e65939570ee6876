"""Agreement on marked stretches of text. Marking nothing is an answer."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence

import numpy as np

from ..estimate import Estimate
from .alpha import alpha_from_parts
from .labels import Design

Spans = Collection[tuple[int, int, str]]
Values = tuple[frozenset[str], ...]
"""The labels that each of an item's annotators put on one token."""
# Thai, Lao, Tibetan, Myanmar, Khmer, kana and Han have no spaces, so each character is a token.
_UNSPACED = "\u0e00-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\U00020000-\U0003ffff"
_TOKEN = re.compile(rf"[{_UNSPACED}]|(?:(?![{_UNSPACED}])[\w\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0dff])+|\S")


def covered(spans: Spans) -> Iterator[tuple[int, int, str]]:
    """The same text under the same labels, but none of it twice under one."""
    reached: dict[str, int] = {}
    for start, end, label in sorted(span[:] for span in spans):
        if end > (reach := reached.get(label, 0)):
            yield max(start, reach), end, label
            reached[label] = end


def token_alphas(design: Design, answers: Sequence[tuple[str, Spans]], labels: Sequence[str] = ()) -> list[Estimate]:
    """Nominal alpha over tokens, each valued by the labels that touch it; then the alpha of each of `labels` alone.

    The intervals treat items as the sample, since the tokens of one text are not independent.
    """
    items = []
    for end, count in zip(np.cumsum(design.per_item).tolist(), design.per_item.tolist(), strict=True):
        if count >= 2 and (tokens := _token_values(answers[end - count : end])):
            items.append(tokens)
    views: list[Callable[[frozenset[str]], Hashable]] = [lambda value: value]
    views += [frozenset([label]).intersection for label in labels]
    return [_alpha(items, view) for view in views]


def _token_values(answers: Sequence[tuple[str, Spans]]) -> Counter[Values]:
    """How many of an item's tokens got each combination of values from its annotators."""
    tokens = [match.span() for match in _TOKEN.finditer(answers[0][0])]
    starts, ends = [start for start, _ in tokens], [end for _, end in tokens]
    columns = []
    for _, spans in answers:
        values: list[frozenset[str]] = [frozenset()] * len(tokens)
        for start, end, label in covered(spans):
            for token in range(bisect_right(ends, start), bisect_left(starts, end)):
                values[token] |= {label}
        columns.append(values)
    return Counter(zip(*columns, strict=True))


def _alpha(items: list[Counter[Values]], view: Callable[[frozenset[str]], Hashable]) -> Estimate:
    totals: list[Counter[Hashable]] = [Counter() for _ in items]
    observed = np.zeros(len(items))
    for index, tokens in enumerate(items):
        for values, n_tokens in tokens.items():
            votes = Counter(map(view, values))
            observed[index] += n_tokens * (len(values) ** 2 - sum(n**2 for n in votes.values())) / (len(values) - 1)
            for value, n in votes.items():
                totals[index][value] += n * n_tokens
    overall: Counter[Hashable] = Counter()
    for total in totals:
        overall.update(total)
    everything, size = overall.total(), np.array([total.total() for total in totals], dtype=int)
    to_all = np.array([sum(n * (everything - overall[value]) for value, n in each.items()) for each in totals], float)
    within = np.array([sum(n * (each.total() - n) for n in each.values()) for each in totals], float)
    return alpha_from_parts(size, observed, 2 * to_all - within, float(to_all.sum()), largest_distance=1)
