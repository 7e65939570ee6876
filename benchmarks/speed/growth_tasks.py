"""Every report and export, as a piece of work on a study. What a task needs first is no part of its work."""

import os
from collections import deque
from collections.abc import Callable, Collection
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median_high, mode

from dissensus import cli, paper
from dissensus.analysis.report import Report
from dissensus.formats.writers import Format
from dissensus.schemes.form import parse_answers
from dissensus.store.tables.decisions import dispute_mark
from dissensus.study.adjudication import disputes
from dissensus.study.context import Study
from dissensus.study.exports import views
from dissensus.study.exports.views import View
from dissensus.study.results import reports
from dissensus.study.review import exclusions

from .growth_answers import Shape, answers, fields, write_table

Work = Callable[[], object]
CHOICES = ("nominal", "ordinal", "interval", "set", "distribution")
STUDIES = (*CHOICES, "spans", "links", "comparison")
"""No scheme gives ratio answers, so those come as a table. The other questions are there for one export or two."""


@dataclass(frozen=True)
class Case:
    folder: Path
    study: Study
    kind: str
    shape: Shape


@dataclass(frozen=True)
class Task:
    prepare: Callable[[Case], Work]
    kinds: Collection[str] = STUDIES
    dimensions: Collection[str] | None = None
    """Those that change what it reads or writes, if not all do."""

    def applies(self, kind: str, dimension: str) -> bool:
        return kind in self.kinds and (self.dimensions is None or dimension in self.dimensions)


def _command(name: str, *files: str) -> Callable[[Case], Work]:
    def prepare(case: Case) -> Work:
        source = [str(case.folder / "config.yaml")]
        if case.kind == "ratio":
            source = ["--level=ratio", str(write_table(case.folder / "labels.jsonl", case.kind, case.shape))]
        command, paths = cli.build((name,)), [*source, *(str(case.folder / file) for file in files)]
        options = ["--label", _passing(case)] if name == "plan" else []

        def work() -> None:
            with Path(os.devnull).open("w") as nowhere, redirect_stdout(nowhere), redirect_stderr(nowhere):
                command([name, *paths, "--json", *options], standalone_mode=False)

        return work

    return prepare


def _passing(case: Case) -> str:
    """The middle answer on a scale, and else the commonest label."""
    given = [sent["q"] for _, _, sent in answers(case.kind, case.shape)]
    if isinstance(given[0], int):
        return str(median_high(given))
    return str(mode(each if isinstance(each, str) else next(iter(each)) for each in given))


def _validation(case: Case) -> Work:
    sent = [(given, fields(case.kind, case.shape, item)) for item, _, given in answers(case.kind, case.shape)]
    return lambda: deque((parse_answers(case.study.config.annotation_schemes, *each) for each in sent), 0)


def _stored_report(case: Case) -> Work:
    """The analysis with its diagnosis, and then the comparison of rounds, the plan and the rows that pages read."""
    return partial(reports.refresh, case.study, force=True)


def _queue(case: Case) -> Work:
    with case.study.writing() as tx:
        tx.execute(dispute_mark.delete())
    return partial(disputes.catch_up, case.study)


def _preview(case: Case) -> Work:
    _, name, _ = next(answers(case.kind, case.shape))

    def work() -> None:
        with case.study.reading() as tx:
            exclusions.preview(tx, name)

    return work


def _paper(case: Case) -> Work:
    with reports.reading_current(case.study) as tx:
        return partial(paper.files, Report.model_validate_json(reports.latest_json(tx) or ""))


def _export(view: View, case: Case) -> Work:
    reports.refresh(case.study)
    return lambda: deque(views.export(case.study, view, Format.CSV, "benchmark"), 0)


def _bundle(case: Case) -> Work:
    reports.refresh(case.study)
    return lambda: deque(views.export_bundle(case.study, "benchmark"), 0)


_PEOPLE = ("annotators", "rounds")
_ONLY_FOR = {
    View.SCORES: (["best-worst"], None),
    View.CAMPS: (["camps"], None),
    View.CAMP_LABELS: (["camps"], None),
    View.ANNOTATORS: (["nominal"], None),
    View.PARTICIPATIONS: (["nominal"], _PEOPLE),
    View.SURVEYS: (["nominal"], _PEOPLE),
}
_OF_ANSWERS = ("items", "annotators", "answers", "labels")

TASKS = {
    "validation": Task(_validation, dimensions=["labels", "spans"]),
    "analyze": Task(_command("analyze"), ["nominal", "ratio"]),
    "report": Task(_stored_report, [*STUDIES, "best-worst", "camps"]),
    "evaluate": Task(_command("evaluate", "predictions.jsonl"), [*CHOICES, "ratio"], _OF_ANSWERS),
    "judge": Task(_command("judge"), [*CHOICES, "comparison"], [*_OF_ANSWERS, "systems"]),
    "rank": Task(_command("rank"), ["comparison"]),
    "plan": Task(_command("plan"), [*CHOICES, "ratio"], _OF_ANSWERS),
    "queue": Task(_queue),
    "preview": Task(_preview),
    "paper": Task(_paper, dimensions=["items", "annotators", "labels"]),
    **{view.value: Task(partial(_export, view), *_ONLY_FOR.get(view, ())) for view in View},
    "bundle": Task(_bundle),
}
