"""Turns a command's CONFIG or TABLE arguments into evidence."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

import typer

from ..analysis.evidence import Evidence, Observations, Task
from ..analysis.tables import observe_table
from ..formats.attributes import Attributes, read_attributes
from ..formats.label_tables import read_label_table
from ..formats.labels.request import Request
from ..formats.read_as import ReadAs
from ..formats.tables import TableSource, list_names, path_of
from ..problems import Problem, UserError, Warn, did_you_mean
from . import console

Sources = Annotated[
    list[Path], typer.Argument(metavar="CONFIG|TABLE...", help="A study's config, or tables of labels or their folder.")
]
AttributeAnnotatorColumn = Annotated[
    str | None, typer.Option(metavar="NAME", help="The column of that table that names the annotators.")
]
ComparedAttributes = Annotated[
    list[str] | None, typer.Option(metavar="NAME", help="An attribute to compare. Repeatable; by default, all.")
]
GroupingAttributes = Annotated[
    list[str] | None, typer.Option(metavar="NAME", help="An attribute to group by. Repeatable; by default, all.")
]
EXCLUDE_IN_STUDY = "--exclude is for a table. In a study, exclude an annotator on their page in the admin pages."


def warn(problem: Problem) -> None:
    console.report([problem])


def load_evidence(
    paths: Sequence[TableSource], request: Request, *, with_items: bool = False, warn: Warn = warn, hint: str = ""
) -> tuple[Evidence, ReadAs]:
    first = path_of(paths[0])
    if not any(map(is_study, paths)):
        table = read_label_table(paths, request, warn, hint=hint)
        evidence, read_as = observe_table(table, request.level, request.order, with_items=with_items)
        return for_scheme(evidence, request.scheme, first), read_as
    if len(paths) > 1:
        raise UserError(
            f"Give either one study or tables. To add a table to a study, use `dissensus import`. {hint}".strip()
        )
    if request.exclude:
        raise UserError(EXCLUDE_IN_STUDY)
    if request != Request(scheme=request.scheme, encoding=request.encoding):
        raise UserError("Of the options for reading a table, a study takes only --scheme. Its config says the rest.")
    # Imported here, as a table needs no database.
    from ..study.results.evidence import read_evidence
    from .arguments import opened

    with closing((study := opened(first, warn)).database):
        evidence = for_scheme(read_evidence(study), request.scheme, first)
    return evidence, _read_as_study(evidence)


def _read_as_study(evidence: Evidence) -> ReadAs:
    answers = [
        (item, annotator)
        for each in evidence.observations
        for item, annotator in zip(each.items, each.annotators, strict=True)
        if item not in each.known
    ]
    items, annotators = ({answer[part] for answer in answers} for part in (0, 1))
    return ReadAs("study", "a study's current answers", len(answers), len(items), len(annotators))


def annotators_of(evidence: Evidence) -> set[str]:
    return {name for each in evidence.observations if not each.anonymous for name in each.annotators}


def with_attribute_table(
    evidence: Evidence,
    table: TableSource | None,
    request: Request,
    annotator_column: str | None = None,
    attribute_columns: Sequence[str] | None = None,
    warn: Warn = warn,
) -> Evidence:
    """With the annotators' attributes from the table of `--annotators`, if there is one."""
    if table is None:
        if annotator_column or attribute_columns:
            raise UserError("--attribute-column and --attribute-annotator-column describe the table of --annotators.")
        return evidence
    given = read_attributes(
        table,
        annotators_of(evidence),
        warn,
        annotator_column=annotator_column,
        attribute_columns=attribute_columns or (),
        missing=request.missing,
        encoding=request.encoding,
    )
    for note in given.notes:
        warn(Problem(f"{note} To compare one, name it with --attribute-column.", path_of(table), severity="warning"))
    return with_attributes(evidence, given.attributes, path_of(table))


def with_choices(
    evidence: Evidence,
    *,
    class_prior: Literal["auto", "uniform", "learned"] | None = None,
    task: Task | None = None,
    camps: bool = False,
) -> Evidence:
    """With what the user chose for this one analysis."""
    options = replace(
        evidence.options, class_prior=class_prior or evidence.options.class_prior, camps_at_any_size=camps
    )
    observations = [replace(one, task=task or one.task) for one in evidence.observations]
    return replace(evidence, options=options, observations=observations)


def with_attributes(evidence: Evidence, given: Attributes, path: Path) -> Evidence:
    if not given.keys() & (annotators := annotators_of(evidence)):
        theirs = f"the labels are by {list_names(sorted(annotators), 3)}" if annotators else "the labels name nobody"
        message = f"This table names {list_names(given, 3)}, but {theirs}."
        raise UserError(Problem(f"{message} Name the column of annotators with --attribute-annotator-column.", path))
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


def is_study(path: TableSource) -> bool:
    """A config, or a folder with one. Any other folder holds tables."""
    if not isinstance(path, Path):
        return False
    if path.is_dir():
        return any(path.glob("*.y*ml")) or any(path.glob("configs/*.y*ml"))
    return path.suffix.lower() in (".yaml", ".yml")


def for_scheme(evidence: Evidence, name: str | None, path: Path) -> Evidence:
    """The variables of a scheme, or the one that is called SCHEME::ROW."""
    if name is None:
        return evidence
    found = [each for each in evidence.observations if name in (each.variable.scheme, each.variable.name)]
    if not found:
        names = [each.variable.name for each in evidence.observations]
        fix = f" Give --scheme one of {list_names(names)}.{did_you_mean(name, names)}" if names else ""
        raise UserError(Problem(f"No scheme that can be measured is called {name!r}.{fix}", path))
    return replace(evidence, observations=found)
