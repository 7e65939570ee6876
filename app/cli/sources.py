"""Turns a command's CONFIG or TABLE argument into evidence."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from ..analysis.evidence import Evidence, Observations
from ..analysis.export_columns import flagged
from ..analysis.tables import observe_table
from ..formats.attributes import read_attributes
from ..formats.label_tables import read_label_table
from ..formats.tables import list_names
from ..problems import Problem, UserError, did_you_mean
from ..schemes.variables import Kind
from . import console

Source = Annotated[Path, typer.Argument(metavar="CONFIG|TABLE", help="A study's config, or a table of labels.")]
Scheme = Annotated[str | None, typer.Option(help="The scheme to use, where there are several.")]
Level = Annotated[Kind | None, typer.Option(help="The kind of answer in a table. By default, read off its values.")]
Order = Annotated[str | None, typer.Option(metavar="A,B,C", help="A table's ordered labels, lowest first.")]
Missing = Annotated[list[str] | None, typer.Option(help="A spelling that means no answer. May be repeated.")]
Annotators = Annotated[Path | None, typer.Option(help="A table of annotators and their attributes.")]
Encoding = Annotated[str | None, typer.Option(help="The table's text encoding, if it is not recognised.")]


def load_evidence(
    path: Path,
    *,
    scheme: str | None = None,
    level: Kind | None = None,
    order: str | None = None,
    missing: Collection[str] = (),
    annotators: Path | None = None,
    encoding: str | None = None,
) -> Evidence:
    if is_study(path):
        if level or order or missing:
            raise UserError("--level, --order and --missing are for tables. A study takes these from its config.")
        # Imported here, as a table needs no database.
        from ..study.results.evidence import read_evidence

        evidence = read_evidence(path)
    else:
        labels = [label.strip() for label in order.split(",")] if order else []
        if len(set(labels)) < len(labels) or "" in labels:
            raise UserError("--order must name each label once, as in --order low,mid,high.")
        if labels and level not in (None, Kind.ORDINAL):
            raise UserError(f"--order is for ordinal labels. Drop it, or drop --level {level}.")
        table = read_label_table(path, missing=missing, encoding=encoding, warn=warn)
        evidence = Evidence(
            observe_table(table, path, level, labels, warn, scheme), simulated=bool(flagged(table, "simulated"))
        )
    if scheme is not None:
        evidence = replace(evidence, observations=_named(evidence, scheme, path))
    if annotators is None:
        return evidence
    given = read_attributes(annotators, encoding=encoding, warn=warn)
    if not any(given.keys() & observations.annotators for observations in evidence.observations):
        warn(Problem("None of these annotators has a label. Check the ids.", annotators, severity="warning"))
    merged = {name: {**evidence.attributes.get(name, {}), **groups} for name, groups in given.items()}
    return replace(evidence, attributes={**evidence.attributes, **merged})


def only_variable(evidence: Evidence, path: Path) -> Observations:
    """For a command that works on one variable."""
    answered = {each.variable.name: each for each in evidence.observations if each.items}
    if not answered:
        raise UserError(Problem("There are no answers to work on. Collect or import some first.", path))
    if len(answered) > 1:
        raise UserError(Problem(f"Give --scheme one of {list_names(answered)}.", path))
    return next(iter(answered.values()))


def is_study(path: Path) -> bool:
    return path.is_dir() or path.suffix.lower() in (".yaml", ".yml")


def _named(evidence: Evidence, name: str, path: Path) -> list[Observations]:
    """The variables of a scheme, or the one that is called SCHEME::ROW."""
    found = [each for each in evidence.observations if name in (each.variable.scheme, each.variable.name)]
    if not found:
        names = [each.variable.name for each in evidence.observations]
        mend = f" Give --scheme one of {list_names(names)}.{did_you_mean(name, names)}" if names else ""
        raise UserError(Problem(f"No scheme that can be measured is called {name!r}.{mend}", path))
    return found


def warn(problem: Problem) -> None:
    console.report([problem])
