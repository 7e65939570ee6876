"""Labelled stretches of an item's text. Marking nothing is an answer.

Links are measured as the stretches that they bridge. Their variable has a `part`, and they differ only when published.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from ..estimate import Estimate
from ..formats.cells import as_text, decode_cell
from ..schemes.base import Value
from ..schemes.variables import Kind, Marks, Span, Variable
from .base import Behaviour, Closeness, Summary, Terms
from .shares import jaccard_distance, over_half, total_jaccard_distance

if TYPE_CHECKING:
    from ..stats.answers import Answers
    from ..stats.labels import Floats, Ints, Mask
    from ..stats.pairing import Pairs


class Spans(Behaviour):
    kinds = (Kind.SPANS,)
    lies_in_text = True
    examples = ('[{"start": 0, "end": 3, "label": "name"}]', "[]")
    terms = Terms(
        Closeness("span_f1_overlap", "overlapping span F1"),
        contested="one minus the overlapping span F1",
        offset_unit="share of the text marked",
        share_of="the text",
        shown_as="quotes",
        likeness="the share of the marked spans that both answers have",
    )

    def from_cell(self, cell: Any, order: Sequence[str]) -> Marks:
        value = decode_cell(cell)
        if not (isinstance(value, list) and all(map(_is_span, value))):
            raise self.misfit()
        return Marks("", frozenset(Span(int(s["start"]), int(s["end"]), as_text(s["label"])) for s in value))

    def as_json(self, answer: Marks) -> Value:
        return [_quoted(span, answer) for span in sorted(answer.spans)]

    def key(self, answer: Marks) -> Hashable:
        return answer.spans

    def shares(self, answer: Marks) -> dict[str, float]:
        return {span.label: 1.0 for span in answer.spans}

    def published(self, variable: Variable, answer: Marks, stored: Value) -> tuple[str, str]:
        """Spans and links hold only labels and quotes of the item, so the whole answer can be published."""
        return variable.scheme, as_text(stored)

    def published_kind(self, variable: Variable) -> str | None:
        return variable.kind if variable.part is None else None

    def queue_distance(self, variable: Variable, a: Marks, b: Marks) -> float:
        return jaccard_distance(a.spans, b.spans)

    def total_queue_distance(self, variable: Variable, tally: Sequence[tuple[Marks, int]]) -> float:
        return total_jaccard_distance((marks.spans, count) for marks, count in tally)

    def distribution(self, variable: Variable, answers: Sequence[Marks]) -> Value:
        return [{**_quoted(span, answers[0]), "share": share} for span, share in _span_shares(answers).items()]

    def vote(self, variable: Variable, answers: Sequence[Marks]) -> Value:
        spans = over_half(_span_shares(answers))
        return None if spans is None else [_quoted(span, answers[0]) for span in spans]

    def contested(self, summary: Summary, answers: Sequence[Marks]) -> float:
        from ..stats.span_matches import item_matches

        matches = item_matches([marks.spans for marks in answers])
        return 1 - matches.overlapping / matches.marked if matches.marked else 0.0

    def vectorise(self, answers: Sequence[Marks], labels: Sequence[str]) -> tuple[Any, Ints]:
        """The share of the text under each label; with no text, whether the label is used."""
        import numpy as np

        from ..stats.labels import encode
        from ..stats.spans import covered

        covers, columns = np.zeros((len(answers), len(labels))), {label: at for at, label in enumerate(labels)}
        for row, marks in zip(covers, answers, strict=True):
            for start, end, label in covered(marks.spans):
                if label in columns:
                    row[columns[label]] += end - start
        lengths = np.array([max(len(marks.text), 1) for marks in answers])
        keys = [marks.spans for marks in answers]
        return np.minimum(covers / lengths[:, None], 1.0), encode(keys, list(set(keys)))

    def notes(self, answers: Answers) -> list[str]:
        note = "With no texts at hand, a label's share is that of the answers that use it."
        return [note] if len(answers.design) and _lacks_texts(answers) else []

    def alphas(self, answers: Answers, labels: Sequence[str]) -> list[Estimate]:
        from ..stats.spans import token_alphas

        if answers.design.shared.any() and _lacks_texts(answers):
            return [Estimate(reason="it needs the items' texts, which a table lacks")] * (1 + len(labels))
        return token_alphas(answers.design, answers.raw, labels)

    def alpha_between(self, answers: Answers, in_first: Mask) -> Estimate:
        return Estimate(reason="does not fit spans answers")

    def pooled_measures(self, answers: Answers) -> dict[str, Estimate]:
        from ..stats.estimates import proportion

        marked, exact, overlapping = _item_matches(answers)
        matches = {"span_f1_exact": exact, "span_f1_overlap": overlapping}
        if answers.design.shared.any() and not marked.any():
            return dict.fromkeys(matches, Estimate(reason="nobody marked anything"))
        return {name: proportion(counts, marked) for name, counts in matches.items()}

    def pair_measures(self, answers: Answers, pairs: Pairs) -> dict[str, Floats]:
        from ..stats.labels import divide
        from ..stats.span_matches import SpanTable

        table = SpanTable([marks.spans for marks in answers.raw])
        marked, matches = pairs.sums(table.marked), {"span_f1_exact": table.exact, "span_f1_overlap": table.overlapping}
        return {name: divide(pairs.sums(count), marked, float("nan")) for name, count in matches.items()}

    def item_measures(self, answers: Answers) -> dict[str, Floats]:
        from ..stats.labels import divide

        marked, _, overlapping = _item_matches(answers)
        return {"contested": 1 - divide(overlapping, marked, 1.0)}


def _is_span(entry: Any) -> bool:
    if not isinstance(entry, dict) or "label" not in entry:
        return False
    start, end = as_text(entry.get("start")), as_text(entry.get("end"))
    return start.isdecimal() and end.isdecimal() and int(start) < int(end)


def _quoted(span: Span, marks: Marks) -> dict[str, Any]:
    return {**span._asdict(), "text": marks.text[span.start : span.end]}


def _span_shares(answers: Sequence[Marks]) -> dict[Span, float]:
    counts = Counter(span for marks in answers for span in marks.spans)
    return {span: count / len(answers) for span, count in sorted(counts.items())}


def _lacks_texts(answers: Answers) -> bool:
    return not any(marks.text for marks in answers.raw)


def _item_matches(answers: Answers) -> Floats:
    """The marked, exact and overlapping spans, as three rows with a column for each item."""
    import numpy as np

    from ..stats.span_matches import item_matches

    spans, sizes = [marks.spans for marks in answers.raw], answers.design.per_item.tolist()
    found = [item_matches(spans[end - size : end]) for end, size in zip(accumulate(sizes), sizes, strict=True)]
    return np.array(found, float).reshape(-1, 3).T
