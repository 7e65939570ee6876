"""One label for each item, with the doubt about it. A tie stays a tie."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import entr

from .labels import Floats, Ints, Labels, Mask, Row, as_labels

TIE = 1e-9


@dataclass(frozen=True, eq=False)
class Consensus:
    data: Labels
    posterior: Floats
    """Items by classes."""

    @property
    def winner(self) -> Ints:
        """Each item's class, or -1 for a tie."""
        return sole_top(self.posterior)

    @property
    def entropy(self) -> Floats:
        return entropy(self.posterior)

    def labels(self) -> dict[Any, Any]:
        """Each item's label, or None for a tie."""
        names = [*self.data.classes, None]
        return {item: names[winner] for item, winner in zip(self.data.design.items, self.winner.tolist(), strict=True)}


def majority_vote(data: Labels | Iterable[Row]) -> dict[Any, list[Any]]:
    """Each item's top labels: more than one when they tie."""
    labels = as_labels(data)
    rows = zip(labels.design.items, tops(labels.votes) & (labels.votes > 0), strict=True)
    return {item: [labels.classes[index] for index in np.flatnonzero(top).tolist()] for item, top in rows}


def entropy(shares: Floats) -> Floats:
    """Of each row, in nats."""
    return np.asarray(entr(shares).sum(axis=-1))


def tops(scores: Floats) -> Mask:
    return np.asarray(scores >= scores.max(axis=1, keepdims=True, initial=-np.inf) - TIE)


def sole_top(scores: Floats) -> Ints:
    top = tops(scores)
    return np.where(top.sum(axis=1) == 1, (top * np.arange(scores.shape[1])).sum(axis=1), -1)


def widen(posterior: Floats, columns: Ints, n_classes: int) -> Floats:
    """A posterior over the classes in use, as one over all the classes."""
    wide = np.zeros((len(posterior), n_classes))
    wide[:, columns] = posterior
    return wide


def known_classes(labels: Labels, known: Mapping[Any, Hashable] | None) -> Ints:
    """Each item's known class, or -1."""
    if not known:
        return np.full(len(labels.design.items), -1)
    number = {name: index for index, name in enumerate(labels.classes)}
    if strangers := [label for label in known.values() if label not in number]:
        raise ValueError(
            f"The known answer {strangers[0]!r} is not among the labels. List it in Labels.from_rows(rows, order)."
        )
    return np.array([number[known[item]] if item in known else -1 for item in labels.design.items], dtype=np.intp)


def normalise(scores: Floats) -> Floats:
    """Turn log weights into shares along the first axis, in place, and return the log of each total."""
    top = scores.max(axis=0)
    scores -= top
    # Any smaller share would be a subnormal number in single precision, and those are slow.
    np.exp(np.clip(scores, -60, 0, out=scores), out=scores)
    total = scores.sum(axis=0)
    scores /= total
    return np.asarray(np.log(total) + top)
