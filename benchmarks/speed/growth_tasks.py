"""Every report and export, as a piece of work on a study. What a task needs first is no part of its work."""

import os
from collections import deque
from collections.abc import Callable, Collection
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from functools import partial
from pathlib import Path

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

from .growth_answers import QUESTIONS, Shape, answers, fields, write_table

Work = Callable[[], object]
STUDIES = tuple(kind for kind in QUESTIONS if kind != "ratio")
"""No scheme gives ratio answers. Only a table can be read so."""
CHOICES = tuple(kind for kind in STUDIES if kind not in ("spans", "links"))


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


def _command(name: str, *files: str) -> Callable[[Case], Work]:
    def prepare(case: Case) -> Work:
        source = [str(case.folder / "config.yaml")]
        if case.kind == "ratio":
            source = ["--level=ratio", str(write_table(case.folder / "labels.jsonl", case.kind, case.shape))]
        command, paths = cli.build((name,)), [*source, *(str(case.folder / file) for file in files)]

        def work() -> None:
            with Path(os.devnull).open("w") as nowhere, redirect_stdout(nowhere), redirect_stderr(nowhere):
                command([name, *paths, "--json", *_options(name, case)], standalone_mode=False)

        return work

    return prepare


def _options(command: str, case: Case) -> list[str]:
    passing = {"ordinal": str(case.shape.labels // 2 + 1), "interval": "500", "ratio": "500", "comparison": "A"}
    return ["--label", passing.get(case.kind, "label-0")] if command == "plan" else []


def _validation(case: Case) -> Work:
    sent = [(given, fields(case.kind, case.shape, item)) for item, _, given in answers(case.kind, case.shape)]
    return lambda: deque((parse_answers(case.study.config.annotation_schemes, *each) for each in sent), 0)


def _stored_report(case: Case) -> Work:
    """The analysis again, with the comparison of rounds, the plan and the rows that pages read."""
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


TASKS = {
    "validation": Task(_validation, [kind for kind in STUDIES if kind != "comparison"]),
    "analysis": Task(_command("analyze"), QUESTIONS),
    "rounds": Task(_stored_report),
    "evaluate": Task(_command("evaluate", "predictions.jsonl"), [*CHOICES, "ratio"]),
    "judge": Task(_command("judge"), CHOICES),
    "rank": Task(_command("rank"), ["comparison"]),
    "plan": Task(_command("plan"), [*CHOICES, "ratio"]),
    "queue": Task(_queue),
    "preview": Task(_preview),
    "paper": Task(_paper),
    **{view.value: Task(partial(_export, view)) for view in View},
    "bundle": Task(_bundle),
}
