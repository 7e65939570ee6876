"""`dissensus.evaluate`: the scores of the command of that name, as an object."""

import io
import json
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np
from rich.console import Console

from .. import paper
from ..analysis.evaluation_report import BASELINES, TITLES, Evaluation
from ..analysis.evaluation_wording import VERDICTS
from ..analysis.predictions.scoring import as_dict, score_predictions
from ..cli import sources
from ..cli.evaluation_summary import show_evaluation
from ..estimate import Estimate
from ..formats.read_as import ReadAs
from ..formats.tables import TableSource
from ..problems import UserError, Warn
from .keywords import Names, Reading, texts
from .labels import labels_from, table_from
from .messages import in_python
from .showing import SIMULATED, Block, Text, as_frame, as_html, as_lines, flat, with_interval

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame

_YARDSTICKS = {
    "model": "Model",
    "best_constant": "Best constant",
    "overall_shares": "Overall shares",
    "split_half": "Half against half",
}
_ESTIMATE = [field.name for field in fields(Estimate)]


@dataclass(frozen=True, repr=False, eq=False)
class Scores:
    """What `evaluate` found."""

    _result: Evaluation
    _read_as: ReadAs

    def to_dict(self) -> dict[str, Any]:
        """What `dissensus evaluate --json` prints."""
        return dict(json.loads(json.dumps(as_dict(self._result, self._read_as))))

    def scores(self) -> "DataFrame":
        """A row for each score of the model and of each yardstick, with its 95% interval."""
        rows = (row for name in _YARDSTICKS for row in _rows(getattr(self._result, name), predictor=name))
        return as_frame(rows, ["predictor", "score"])

    def comparison(self) -> "DataFrame":
        """A row for each score of the two models, with the first one's gain and its paired 95% interval."""
        if self._result.versus is None:
            raise UserError("There is one model here. Give evaluate a second one's predictions as `against`.")
        rows = ({"score": name, **flat(asdict(paired))} for name, paired in self._result.versus.scores.items())
        return as_frame(rows, ["score"])

    def individual(self) -> "DataFrame":
        """A row for each score against single annotators' answers, of the model and of each baseline."""
        if (found := self._result.individual) is None:
            raise UserError("These predictions name no annotator. Give a row for each item and annotator.")
        predictors = {"model": found.model, **found.baselines}
        rows = (row for name, scores in predictors.items() for row in _rows(scores, predictor=name))
        return as_frame(rows, ["predictor", "score"])

    def groups(self) -> "DataFrame":
        """A row for each of the model's scores in each group of annotators."""
        rows = (
            row
            for attribute, breakdown in self._result.groups.items()
            for group in breakdown.groups
            for row in _rows(group.model, attribute=attribute, group=group.name)
        )
        return as_frame(rows, ["attribute", "group", "score"], _ESTIMATE)

    def figure(self) -> "Figure":
        """The scores with their intervals, as a Matplotlib figure."""
        return paper.evaluation_figure(self._result)

    def latex_table(self) -> str:
        return Text(paper.evaluation_table(self._result))

    def paragraph(self) -> str:
        """The scores in words, for a paper."""
        return Text(paper.evaluation_paragraph(self._result, self._read_as))

    def write_paper(self, folder: str | os.PathLike[str]) -> list[Path]:
        """Write what `dissensus evaluate --paper FOLDER` writes, and return the files' paths."""
        with in_python({}) as warn:
            return paper.write_evaluation(self._result, self._read_as, Path(folder).expanduser(), warn)

    def _summary(self) -> str:
        text = io.StringIO()
        plain = Console(
            file=text, width=100, markup=False, highlight=False, emoji=False, force_jupyter=False, color_system=None
        )
        show_evaluation(self._result, plain)
        return as_lines(line.rstrip() for line in text.getvalue().splitlines())

    def __repr__(self) -> str:
        return f"{self._read_as}\n\n{self._summary()}"

    def _repr_html_(self) -> str:
        opening = Block(sentences=[str(self._read_as), *[SIMULATED] * self._result.simulated])
        details = Block("The whole summary", folded=self._summary())
        return as_html([opening, *_blocks(self._result), details])


def _rows(scores: Mapping[str, Estimate], **keys: str) -> Iterator[dict[str, Any]]:
    return ({**keys, "score": name, **asdict(estimate)} for name, estimate in scores.items())


def _blocks(result: Evaluation) -> Iterator[Block]:
    if versus := result.versus:
        rows = [
            [TITLES[name], *map(with_interval, (each.model, each.other, each.gain)), VERDICTS[each.verdict]]
            for name, each in versus.scores.items()
        ]
        yield Block("The two models", [versus.sentence], ["Score", *versus.names, "Gain", "The first is"], rows)
    yardsticks = {title: getattr(result, name) for name, title in _YARDSTICKS.items()}
    yield _table(f"{versus.names[0]}, on all that it predicted" if versus else "", [result.sentence], yardsticks)
    if found := result.individual:
        baselines = {BASELINES[name]: scores for name, scores in found.baselines.items()}
        yield _table("Against each annotator's own answer", [], {"Model": found.model, **baselines})
    for attribute, breakdown in result.groups.items():
        yield _table(f"By {attribute}", breakdown.notes, {group.name: group.model for group in breakdown.groups})
    yield Block(sentences=["Intervals are 95%. A lower distance is better.", *result.left_out])


def _table(title: str, sentences: Sequence[str], columns: Mapping[str, Mapping[str, Estimate]]) -> Block:
    rows = [
        [TITLES[score], *(with_interval(scores.get(score, Estimate())) for scores in columns.values())]
        for score in next(iter(columns.values()), ())
    ]
    return Block(title, sentences, ["Score", *columns], rows)


def evaluate(
    labels: Any,
    predictions: Any,
    *,
    against: Any = None,
    names: tuple[str, str] | None = None,
    prediction_item_column: Names = None,
    prediction_column: Names = None,
    prediction_annotator_column: str | None = None,
    against_column: Names = None,
    annotators: Any = None,
    attribute_annotator_column: str | None = None,
    attribute_column: Names = None,
    camps: bool = False,
    **reading: Unpack[Reading],
) -> Scores:
    """Score a model's predictions against labels, which are what `read_labels` takes or gives.

    Predictions are a path, rows, a frame, a series, or a dict from each item to its label or its shares. `against` is
    a second model's, and `names` is what to call the two. Each other keyword argument is the flag of
    `dissensus evaluate` with that name, and `read_labels` lists those for reading a table.
    """
    repeatable = {
        "prediction_item_column": prediction_item_column,
        "prediction_column": prediction_column,
        "against_column": against_column,
        "attribute_column": attribute_column,
    }
    with in_python({**reading, **repeatable}) as warn:
        if names is not None and (isinstance(names, str) or not len(names) == len(set(names)) == 2):
            raise UserError("`names` must be two different names, as in names=('soft', 'majority').")
        read = labels_from(labels, reading, warn)
        read = read._with_attributes(annotators, attribute_annotator_column, texts(attribute_column), warn)
        result, read_as = score_predictions(
            read._evidence,
            sources.only_variable(read._evidence, read._path),
            read.read_as,
            _predictions(predictions, "predictions", warn),
            warn,
            against=None if against is None else _predictions(against, "against", warn),
            names=names,
            camps=camps,
            item_columns=texts(prediction_item_column),
            annotator_column=prediction_annotator_column,
            prediction_columns=texts(prediction_column),
            against_columns=texts(against_column),
            encoding=read._request.encoding,
        )
        return Scores(result, read_as)


def _predictions(given: Any, name: str, warn: Warn) -> TableSource:
    if isinstance(given, np.ndarray):
        raise UserError(
            "An array names neither its items nor its labels. Give pandas.DataFrame(array, index=ids, "
            "columns=model.classes_), or dict(zip(ids, array)) for one label an item."
        )
    return table_from(given, name, warn, header=True, roles=("item", "annotator", "prediction"), with_index=True)
