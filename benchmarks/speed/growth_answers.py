"""Simulated answers of every kind, for a study of any shape."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import Any

ACCURACY = 0.7
WORD = "word "

Json = dict[str, Any]


@dataclass(frozen=True)
class Shape:
    items: int = 100
    annotators: int = 10
    answers: int = 3
    labels: int = 4
    spans: int = 3
    rounds: int = 1
    systems: int = 4
    common_item: bool = False
    """Everyone answers the first item."""

    @property
    def names(self) -> list[str]:
        return [f"label-{number}" for number in range(self.labels)]


Pick = Callable[[int], int]
"""One of so many options. Annotators of one item mostly get the same."""


@dataclass(frozen=True)
class Question:
    schemes: Callable[[Shape], list[Json]]
    answer: Callable[[Shape, Pick], Json]
    config: Callable[[Shape], Json] = lambda shape: {}
    camps: int = 1
    """Each has a truth of its own."""


def _scheme(annotation_type: str, name: str = "q", **keys: Any) -> Json:
    return {"annotation_type": annotation_type, "name": name, "description": "Which?", **keys}


def _labelled(annotation_type: str) -> Callable[[Shape], list[Json]]:
    return lambda shape: [_scheme(annotation_type, labels=shape.names)]


def _labels(shape: Shape, pick: Pick, count: int) -> list[str]:
    return [f"label-{pick(shape.labels)}" for _ in range(count)]


def _spans(shape: Shape, pick: Pick) -> list[Json]:
    """One or two words out of every three."""
    starts = range(0, 3 * len(WORD) * shape.spans, 3 * len(WORD))
    return [
        {"start": start, "end": start + len(WORD) * (1 + pick(2)) - 1, "label": label}
        for start, label in zip(starts, _labels(shape, pick, shape.spans), strict=True)
    ]


def _links(shape: Shape, pick: Pick) -> Json:
    """From each span to the next. Exports quote the text that a link bridges, so longer links make larger files."""
    spans = _spans(shape, pick)
    return {"marks": spans, "q": [{"label": ends[1]["label"], "spans": list(ends)} for ends in pairwise(spans)]}


def _label(shape: Shape, pick: Pick) -> Json:
    return {"q": _labels(shape, pick, 1)[0]}


def _points(shape: Shape, pick: Pick) -> Json:
    """Most go to one label."""
    points: Counter[str] = Counter()
    for label, number in zip(_labels(shape, pick, 3), (70, 20, 10), strict=True):
        points[label] += number
    return {"q": dict(points)}


def _best_and_worst(shape: Shape, pick: Pick) -> Json:
    options = list("ABCD")
    return {"q": {"best": options.pop(pick(4)), "worst": options.pop(pick(3))}}


QUESTIONS = {
    "nominal": Question(_labelled("radio"), _label),
    "ordinal": Question(
        lambda shape: [_scheme("likert", size=shape.labels)], lambda shape, pick: {"q": 1 + pick(shape.labels)}
    ),
    "interval": Question(
        lambda shape: [_scheme("slider", min_value=0, max_value=1000)], lambda shape, pick: {"q": pick(1000)}
    ),
    "ratio": Question(lambda shape: [_scheme("number", min_value=0)], lambda shape, pick: {"q": pick(1000)}),
    "set": Question(_labelled("multiselect"), lambda shape, pick: {"q": _labels(shape, pick, 3)}),
    "distribution": Question(_labelled("soft_label"), _points),
    "spans": Question(_labelled("span"), lambda shape, pick: {"q": _spans(shape, pick)}),
    "links": Question(
        lambda shape: [_scheme("span", "marks", labels=shape.names), _scheme("span_link", labels=shape.names)], _links
    ),
    "comparison": Question(
        lambda shape: [_scheme("pairwise", items_key="responses")],
        lambda shape, pick: {"q": "AB"[pick(2)]},
        lambda shape: {"compare": {"system_key": "system", "response_key": "response"}},
    ),
    "best-worst": Question(
        lambda shape: [_scheme("bws")], _best_and_worst, lambda shape: {"bws_config": {"num_tuples": shape.items}}
    ),
    "camps": Question(_labelled("radio"), _label, camps=2),
}


def fields(kind: str, shape: Shape, number: int) -> Json:
    systems = [f"system-{number}" for number in Random(number).sample(range(shape.systems), 2)]
    compared = {"system": systems, "response": ["Yes", "No"]} if kind == "comparison" else {}
    return {"id": f"i{number}", "text": WORD * 3 * shape.spans, **compared}


def answer(kind: str, shape: Shape, number: int, random: Random, who: int = 0) -> Json:
    truth = Random(f"{number} {who % QUESTIONS[kind].camps}")

    def pick(options: int) -> int:
        right = truth.randrange(options)
        return right if random.random() < ACCURACY else random.randrange(options)

    return QUESTIONS[kind].answer(shape, pick)


def answers(kind: str, shape: Shape, round: int = 1) -> Iterator[tuple[int, str, Json]]:
    """Item, annotator and what they sent."""
    random = Random(round)
    for number in range(1, shape.items + 1):
        size = shape.annotators if shape.common_item and number == 1 else shape.answers
        for who in random.sample(range(shape.annotators), size):
            yield number, f"simulated-{who}", answer(kind, shape, number, random, who)


def write_table(path: Path, kind: str, shape: Shape) -> Path:
    """The answers alone."""
    given = answers(kind, shape)
    write_lines(path, ({"item": f"i{number}", "annotator": who, "label": sent["q"]} for number, who, sent in given))
    return path


def write_lines(path: Path, rows: Iterable[Json]) -> None:
    with path.open("w") as file:
        file.writelines(json.dumps(row) + "\n" for row in rows)
