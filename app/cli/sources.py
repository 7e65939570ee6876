"""Turns a command's CONFIG or TABLE argument into evidence."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from ..analysis.evidence import Evidence
from ..analysis.tables import observe_table
from ..formats.attributes import read_attributes
from ..formats.label_tables import read_label_table
from ..problems import Problem, UserError
from ..schemes.variables import Kind
from . import console

Source = Annotated[Path, typer.Argument(metavar="CONFIG|TABLE", help="A study's config, or a table of labels.")]
Level = Annotated[Kind | None, typer.Option(help="The kind of answer in a table. By default, read off its values.")]
Order = Annotated[str | None, typer.Option(metavar="A,B,C", help="A table's ordered labels, lowest first.")]
Missing = Annotated[list[str] | None, typer.Option(help="A spelling that means no answer. May be repeated.")]
Annotators = Annotated[Path | None, typer.Option(help="A table of annotators and their attributes.")]
Encoding = Annotated[str | None, typer.Option(help="The table's text encoding, if it is not recognised.")]


def load_evidence(
    path: Path,
    *,
    level: Kind | None = None,
    order: str | None = None,
    missing: Collection[str] = (),
    annotators: Path | None = None,
    encoding: str | None = None,
) -> Evidence:
    if path.is_dir() or path.suffix.lower() in (".yaml", ".yml"):
        if level or order or missing:
            raise UserError("--level, --order and --missing are for tables. A study takes these from its config.")
        # Imported here, as a table needs no database.
        from ..study.evidence import read_evidence

        evidence = read_evidence(path)
    else:
        labels = [label.strip() for label in order.split(",")] if order else []
        if len(set(labels)) < len(labels) or "" in labels:
            raise UserError("--order must name each label once, as in --order low,mid,high.")
        if labels and level not in (None, Kind.ORDINAL):
            raise UserError(f"--order is for ordinal labels. Drop it, or drop --level {level}.")
        table = read_label_table(path, missing=missing, encoding=encoding, warn=_warn)
        evidence = Evidence(observe_table(table, path, level, labels, _warn))
    if annotators is None:
        return evidence
    given = read_attributes(annotators, encoding=encoding, warn=_warn)
    if not any(given.keys() & observations.annotators for observations in evidence.observations):
        _warn(Problem("None of these annotators has a label. Check the ids.", annotators, severity="warning"))
    merged = {name: {**evidence.attributes.get(name, {}), **groups} for name, groups in given.items()}
    return replace(evidence, attributes={**evidence.attributes, **merged})


def _warn(problem: Problem) -> None:
    console.report([problem])
