"""`dissensus.analyze`: the report of the command of that name, as an object."""

import json
import os
from collections.abc import Iterator
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Unpack

from .. import analysis, paper
from ..analysis.evidence import Task
from ..analysis.report import Annotator, Confusion, Group, Item, LabelSummary, Pair, Report, SchemeReport
from ..analysis.training import training_table
from ..analysis.training_estimates import with_estimates
from ..cli import sources
from ..cli.analysis_summary import MEASURES, summary
from ..formats.read_as import counted
from ..formats.tables import list_names
from ..problems import UserError, did_you_mean
from .keywords import Names, Reading, choice, reworded, texts
from .labels import Labels, labels_from
from .messages import in_python
from .showing import SIMULATED, Block, Text, as_frame, as_html, as_lines, flat, with_interval

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame


@dataclass(frozen=True, repr=False, eq=False)
class Analysis:
    """What `analyze` found. Where there are several schemes, each method that gives a frame takes one's name."""

    _report: Report
    _labels: Labels

    @property
    def schemes(self) -> list[str]:
        return list(self._report.schemes)

    def to_dict(self) -> dict[str, Any]:
        """What `dissensus analyze --json` prints."""
        return dict(json.loads(self._report.model_dump_json()))

    def agreement(self, scheme: str | None = None) -> "DataFrame":
        """A row for each measure, with its 95% interval, or the reason that it has no value."""
        measures = self._scheme(scheme).agreement or ()
        return as_frame(({"measure": name, **asdict(estimate)} for name, estimate in measures), ["measure"])

    def distributions(self, scheme: str | None = None, *, estimated: bool = False) -> "DataFrame":
        """Soft labels: a row for each item, and a column for each label's share of the votes.

        `estimated` gives the shares that many more people would be expected to give, in place of the raw votes.
        """
        found = self._scheme(scheme)
        shares = [item.estimated_distribution if estimated else item.distribution for item in found.items]
        if not any(shares):
            what = "estimated distributions" if estimated else "distributions"
            raise UserError(f"This analysis of {found.scheme!r} ({found.level}) has no {what}. See items().")
        labels = dict.fromkeys([*(one.label for one in found.labels), *(label for own in shares for label in own)])
        # The index is set apart from the columns, since a label may itself be called `item`.
        frame = as_frame({label: own.get(label, 0.0) for label in labels} for own in shares)
        return frame.set_axis([item.id for item in found.items]).rename_axis(index="item", columns="label")

    def items(self, scheme: str | None = None) -> "DataFrame":
        """A row for each item, with its text, its fields as `fields.NAME`, its majority and how contested it is."""
        names = [field.name for field in fields(Item) if field.name not in ("id", "fields")]
        rows = (
            {"item": item.id}
            | {name: getattr(item, name) for name in names}
            | {f"fields.{name}": value for name, value in item.fields.items()}
            for item in self._scheme(scheme).items
        )
        return as_frame(rows, ["item"], names)

    def annotators(self, scheme: str | None = None) -> "DataFrame":
        """A row for each annotator, with their verdict, competence and leaning."""
        rows = (flat(one.model_dump()) for one in self._scheme(scheme).annotators)
        return as_frame(rows, ["id"], list(Annotator.model_fields)[1:]).rename_axis("annotator")

    def labels(self, scheme: str | None = None) -> "DataFrame":
        """A row for each label, with its share and the agreement on it."""
        rows = (flat(one.model_dump()) for one in self._scheme(scheme).labels)
        return as_frame(rows, ["label"], list(LabelSummary.model_fields)[1:])

    def pairs(self, scheme: str | None = None) -> "DataFrame":
        """A row for each two annotators who share items. Among very many, the report's notes name a limit."""
        return as_frame(map(asdict, self._scheme(scheme).pairs), (), [each.name for each in fields(Pair)])

    def confusions(self, scheme: str | None = None) -> "DataFrame":
        """A row for each two labels that were given to the same item."""
        return as_frame((one.model_dump() for one in self._scheme(scheme).confusions), (), list(Confusion.model_fields))

    def groups(self, scheme: str | None = None) -> "DataFrame":
        """A row for each group of each attribute of the annotators."""
        rows = (
            {"attribute": name, **flat(group.model_dump()), "p_adjusted": attribute.p_adjusted}
            for name, attribute in self._scheme(scheme).groups.items()
            for group in attribute.groups
        )
        return as_frame(rows, ["attribute", "name"], list(Group.model_fields)[1:]).rename_axis(["attribute", "group"])

    def training(self, *, estimated: bool = False) -> "DataFrame":
        """The `training` export: a row for each item, with its fields and each scheme's shares."""
        columns, rows, _ = training_table(self._labels._evidence)
        if estimated:
            columns, rows = with_estimates(columns, rows, self._labels._evidence)
        names = [column.name for column in columns]
        return as_frame((dict(zip(names, row, strict=True)) for row in rows), names[:1], names[1:])

    def figures(self) -> dict[str, "Figure"]:
        """Matplotlib figures, by name."""
        return paper.figures(self._report)

    def latex_tables(self) -> dict[str, str]:
        return {name: Text(table) for name, table in paper.tables(self._report).items()}

    def methods(self, *, latex: bool = False) -> str:
        """A paragraph for a paper's methods, with this study's numbers."""
        return Text(paper.methods(self._report, latex=latex))

    def bibtex(self) -> str:
        """The works that `methods` cites."""
        return Text(paper.bibtex(self._report))

    def write_paper(self, folder: str | os.PathLike[str]) -> list[Path]:
        """Write what `dissensus analyze --paper FOLDER` writes, and return the files' paths."""
        with in_python({}) as warn:
            return paper.write(self._report, Path(folder).expanduser(), warn)

    def _scheme(self, name: str | None) -> SchemeReport:
        schemes = self._report.schemes
        if name is None and len(schemes) == 1:
            return next(iter(schemes.values()))
        if not schemes:
            raise UserError("There are no labels to analyse.")
        if name not in schemes:
            raise UserError(f"Give `scheme` one of {list_names(schemes)}.{did_you_mean(name or '', schemes)}")
        return schemes[name]

    def _opening(self) -> list[str]:
        report = self._report
        empty = ["There are no labels to analyse."] * (not report.schemes)
        return [str(report.read_as), *[SIMULATED] * report.simulated, *empty]

    def __repr__(self) -> str:
        lines = (reworded(line) for name, scheme in self._report.schemes.items() for line in summary(name, scheme))
        return as_lines([*self._opening(), "", *lines])

    def _repr_html_(self) -> str:
        blocks = (block for name, scheme in self._report.schemes.items() for block in _blocks(name, scheme))
        return as_html([Block(sentences=self._opening()), *blocks])


def _blocks(name: str, scheme: SchemeReport) -> Iterator[Block]:
    heading, *lines = map(reworded, summary(name, scheme))
    sentences = [scheme.diagnosis.sentence, f"Next: {scheme.diagnosis.advice}"] if scheme.diagnosis else []
    sentences += [scheme.reading.text] if scheme.reading else []
    titles = MEASURES | ({"krippendorff_alpha": "Nominal alpha (codes)"} if scheme.may_be_scale else {})
    rows = [
        [titles[measure], with_interval(estimate), counted(estimate.n_items, "item")]
        for measure, estimate in scheme.agreement or ()
        if estimate.n_items
    ]
    yield Block(heading, list(map(reworded, sentences)), ["Measure", "Value (95% interval)", "Rests on"], rows)
    if details := as_lines(lines).strip():
        yield Block("The evidence, the annotators and the most contested items", folded=details)


def analyze(
    path_or_rows: Any,
    *,
    annotators: Any = None,
    attribute_annotator_column: str | None = None,
    attribute_column: Names = None,
    class_prior: Literal["auto", "uniform", "learned"] | None = None,
    task: Task | None = None,
    only: Literal["agreement", "mace"] | None = None,
    camps: bool = False,
    **reading: Unpack[Reading],
) -> Analysis:
    """Diagnose the disagreement in labels, which are what `read_labels` takes or gives.

    `annotators` is a table of their attributes, as a path, rows or a frame. Each keyword argument is the flag of
    `dissensus analyze` with that name, and `read_labels` lists those for reading a table.
    """
    with in_python({**reading, "attribute_column": attribute_column}) as warn:
        class_prior = choice("class_prior", class_prior, ("auto", "uniform", "learned"))
        task, only = choice("task", task, ("objective", "subjective")), choice("only", only, ("agreement", "mace"))
        labels = labels_from(path_or_rows, reading, warn)
        labels = labels._with_attributes(annotators, attribute_annotator_column, texts(attribute_column), warn)
        evidence = sources.with_choices(labels._evidence, class_prior=class_prior, task=task, camps=camps)
        report = analysis.analyze(evidence, only=only)
        report.read_as = labels.read_as
        return Analysis(report, labels)
