"""`dissensus rank`: which system people prefer, from their votes between two at a time."""

from collections.abc import Mapping
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from ..analysis.evidence import Evidence, Observations
from ..analysis.ranking_report import Rankings
from ..formats.labels.request import Request
from ..formats.vote_tables import PairColumns, only_scheme, read_votes, votes_read_as
from ..formats.votes import Votes
from ..problems import Problem, UserError
from ..schemes.variables import Kind, Variable
from . import console, sources
from .printing import print_schemes
from .rank_summary import summary
from .table_options import reads_tables

Attributes = Mapping[str, Mapping[str, str]]


def _column(help: str) -> object:
    return typer.Option(metavar="NAME", help=help, rich_help_panel="Reading a table", show_default=False)


@reads_tables(without=("level", "order", "keep_summaries"))
def command(
    source: sources.Sources,
    request: Request,
    left_column: Annotated[str | None, _column("The column of the system on the left.")] = None,
    right_column: Annotated[str | None, _column("The column of the system on the right.")] = None,
    prompt_column: Annotated[str | None, _column("The prompt's column. By default, each item is its own.")] = None,
    annotators: Annotated[Path | None, typer.Option(help="A table of annotators and their attributes.")] = None,
    attribute_annotator_column: sources.AttributeAnnotatorColumn = None,
    attribute_column: sources.ComparedAttributes = None,
    camps: Annotated[
        bool, typer.Option("--camps", help="Look for camps and careless annotators however many votes there are.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the whole ranking as JSON.")] = False,
) -> None:
    """Rank systems from votes between two at a time, for a study or a table."""
    # Imported here, as --help needs no SciPy and a table no database.
    from ..analysis.ranking import rank

    def with_attributes(found: dict[str, Votes], known: Attributes) -> Attributes:
        people = list(set[str]().union(*(votes.annotators for votes in found.values())) - {""})
        evidence = Evidence([Observations(Variable("vote", Kind.NOMINAL), annotators=people)], known)
        columns = attribute_annotator_column, attribute_column
        return sources.with_attribute_table(evidence, annotators, request, *columns).attributes

    named = PairColumns(left_column, right_column, prompt_column)
    with console.progress() as advance:
        advance("Ranking", None)
        if any(map(sources.is_study, source)):
            from ..study.results import rankings, reports
            from .arguments import opened

            _refuse_table_options(source, request, named)
            with closing((study := opened(source[0], sources.warn)).database):
                if not study.config.compare:
                    message = "This study compares no systems. Add `compare` to its config, or give a table of votes."
                    raise UserError(Problem(message, source[0]))
                with reports.reading_current(study, camps=camps) as tx:
                    gathered = rankings.gather(tx)
            found = gathered.by_scheme and only_scheme(gathered.by_scheme, request.scheme)
            attributes = with_attributes(found, gathered.attributes)
            report = rankings.rank_all(replace(gathered, by_scheme=found, attributes=attributes), camps=camps)
            report.read_as = votes_read_as(found, "study", "a study's current answers")
        else:
            found, read_as = read_votes(source, request, sources.warn, named)
            attributes = with_attributes(found, {})
            schemes = {name: rank(votes, attributes, at_any_size=camps) for name, votes in found.items()}
            report = Rankings(schemes=schemes, read_as=read_as)
    if as_json:
        typer.echo(report.model_dump_json().encode())
    else:
        nothing = "Nobody has compared two systems yet."
        print_schemes(report.read_as, report.schemes, summary, simulated=report.simulated, if_empty=nothing)


def _refuse_table_options(source: list[Path], request: Request, named: PairColumns) -> None:
    if len(source) > 1:
        raise UserError("Give either one study or tables. To add a table to a study, use `dissensus import`.")
    if request.exclude:
        raise UserError(sources.EXCLUDE_IN_STUDY)
    if request != Request(scheme=request.scheme, encoding=request.encoding) or named != PairColumns():
        raise UserError("Of the options for reading a table, a study takes only --scheme. Its config says the rest.")
