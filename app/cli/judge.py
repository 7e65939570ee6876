"""`dissensus judge`: whether each model can stand in for the annotators."""

import json
from contextlib import closing
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

import typer

from ..analysis.evidence import Evidence, Observations
from ..analysis.grouping import form_groups
from ..analysis.judging import tables
from ..analysis.judging.report import DEFAULT_EPSILON, Trial
from ..analysis.judging.verdicts import check_epsilon, find_camps, judge, why_not
from ..analysis.tables import observe_table
from ..formats.label_tables import read_label_table
from ..formats.labels.answers import LabelTable
from ..formats.labels.request import Request
from ..formats.read_as import ReadAs
from ..problems import Problem, UserError
from . import console, sources
from .judge_summary import show_judgements
from .table_options import reads_tables


@reads_tables()
def command(
    labels: Annotated[Path, typer.Argument(metavar="CONFIG|TABLE", help="A study's config, or people's labels.")],
    request: Request,
    model_table: Annotated[
        Path | None, typer.Argument(metavar="[MODEL_TABLE]", help="Models' labels, with the models as annotators.")
    ] = None,
    epsilon: Annotated[
        float,
        typer.Option(metavar="E", help="The model's allowance: 0.1 for a crowd, 0.15 if skilled, 0.2 for experts."),
    ] = DEFAULT_EPSILON,
    annotators: Annotated[Path | None, typer.Option(help="A table of annotators, to see whom a model follows.")] = None,
    attribute_annotator_column: sources.AttributeAnnotatorColumn = None,
    attribute_column: sources.GroupingAttributes = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the verdicts as JSON.")] = False,
) -> None:
    """Test whether models can stand in for the annotators, and estimate shares from both."""
    check_epsilon(epsilon)
    sides: tables.Sides = {}
    read_as: dict[str, ReadAs] = {}
    with console.progress("Judging"):
        people = None if sources.is_study(labels) else read_label_table([labels], request, sources.warn)
        # The models' rows settle the sides, so that those of an item do not depend on whether people answered it.
        models = None if model_table is None else tables.on_same_sides(_read_models(model_table, request), sides)
        if people is None:
            if models is None and request != Request(scheme=request.scheme, encoding=request.encoding):
                raise UserError(
                    "Of the options for reading a table, a study takes only --scheme. Its config says the rest."
                )
            if request.exclude:
                raise UserError(sources.EXCLUDE_IN_STUDY)
            if request.level or request.order:
                raise UserError("A study's config says what kind its answers are. Drop --level and --order.")
            evidence, trials = _of_study(labels, request.scheme)
        else:
            evidence, trials, read_as["people"] = _of_table(people, labels, request, sides)
        trials = _judgeable(trials, labels)
        if models is not None:
            trials = tables.with_models(trials, models, keep_spellings=request.keep_spellings)
            read_as["models"] = models.read_as()
        if not (trials := [trial for trial in trials if trial.models.items]):
            fix = (
                "Give a table of them as the second argument, or add them with `dissensus import CONFIG TABLE --model`."
            )
            raise UserError(Problem(f"There are no models' labels to judge. {fix}", labels))
        evidence = sources.with_attribute_table(
            evidence, annotators, request, attribute_annotator_column, attribute_column
        )
        found = {}
        for trial in trials:
            groupings = form_groups(evidence.attributes) | (find_camps(trial, evidence) if trial.people.items else {})
            found[trial.people.variable.name] = judge(replace(trial, groupings=groupings), epsilon)
    if as_json:
        schemes, read = ({name: asdict(each) for name, each in part.items()} for part in (found, read_as))
        whole = {"epsilon": epsilon, "simulated": evidence.simulated, "schemes": schemes, "read_as": read}
        print(json.dumps(whole, allow_nan=False))
    else:
        show_judgements(found, read_as, simulated=evidence.simulated)


def _of_study(path: Path, scheme: str | None) -> tuple[Evidence, list[Trial]]:
    # Imported here, as a table needs no database.
    from ..study.results import evidence, judges
    from .arguments import opened

    with closing((study := opened(path)).database), study.reading() as tx:
        gathered, trials = sources.for_scheme(evidence.gather(tx), scheme, path), judges.trials(tx)
    names = {each.variable.name for each in gathered.observations}
    return gathered, [trial for trial in trials if trial.people.variable.name in names]


def _of_table(
    table: LabelTable, path: Path, request: Request, sides: tables.Sides
) -> tuple[Evidence, list[Trial], ReadAs]:
    models = tables.on_same_sides(tables.models_in(table), sides)
    table = tables.on_same_sides(table, sides)
    evidence, read_as = observe_table(table, request.level, request.order, with_items=False)
    evidence = sources.for_scheme(evidence, request.scheme, path)
    prompts = tables.prompts_in(table)
    trials = [
        Trial(own, Observations(own.variable), tables.suggested_rows(table, own), systems=sides, prompts=prompts)
        for own in evidence.observations
    ]
    trials = [tables.with_exported_pairs(trial, table) for trial in trials]
    if models:
        trials = tables.with_models(trials, models, keep_spellings=True)
    return evidence, trials, read_as


def _judgeable(trials: list[Trial], path: Path) -> list[Trial]:
    reasons = [why for trial in trials if (why := why_not(trial))]
    if reasons and len(reasons) == len(trials):
        raise UserError(Problem(reasons[0], path))
    for why in reasons:
        sources.warn(Problem(why, path, severity="warning"))
    return [trial for trial in trials if not why_not(trial)]


def _read_models(path: Path, request: Request) -> LabelTable:
    """The options name the columns of people's table, which this one may share or not. It may also name no model."""
    request = replace(request, exclude=())
    unaided = replace(request, layout=None, header=None, sheets=(), scheme_column=None, annotator_from_file=False)
    unaided = replace(unaided, item_columns=(), annotator_columns=(), label_columns=())
    unnamed = [replace(each, annotator_columns=(), annotator_from_file=True) for each in (request, unaided)]
    by_model = [replace(each, annotator_columns=("model",), annotator_from_file=False) for each in (request, unaided)]
    errors = []
    for attempt in (replace(request, annotator_from_file=False), unaided, *by_model, *unnamed):
        try:
            table = read_label_table([path], attempt, sources.warn)
        except UserError as error:
            errors.append(error)
        else:
            return tables.models_in(table) or table
    fix = "The options are for both tables. If their columns differ, call this one's item, annotator and label."
    raise UserError(*errors[0].problems, Problem(fix, path))
