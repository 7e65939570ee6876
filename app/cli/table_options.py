"""The options that say how a table of labels is read. Every command that reads one has them all."""

import inspect
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Annotated, Any

import typer

from ..formats.labels.request import Duplicates, Request
from ..formats.layouts import LAYOUTS
from ..problems import UserError
from ..schemes.variables import Kind


def _option(*names: str, help: str, metavar: str | None = None) -> Any:
    return typer.Option(*names, help=help, metavar=metavar, rich_help_panel="Reading a table", show_default=False)


Texts = list[str] | None


def request_from(
    layout: Annotated[str | None, _option(metavar="NAME", help=f"One of {', '.join(LAYOUTS)}.")] = None,
    item_column: Annotated[Texts, _option(metavar="NAME", help="The item's column. Several make one id.")] = None,
    annotator_column: Annotated[
        Texts, _option(metavar="NAME", help="The annotator's column. In a wide table, each annotator's.")
    ] = None,
    label_column: Annotated[
        Texts, _option(metavar="NAME", help="The label's column. Several are a scheme each.")
    ] = None,
    scheme_column: Annotated[str | None, _option(metavar="NAME", help="The column that names the question.")] = None,
    annotator_from_file: Annotated[
        bool, _option("--annotator-from-file", help="Each file, or sheet, is named after its annotator.")
    ] = False,
    sheet: Annotated[Texts, _option(metavar="NAME", help="A sheet of a workbook to read. Repeatable.")] = None,
    header: Annotated[bool | None, _option("--header/--no-header", help="Whether the columns have names.")] = None,
    scheme: Annotated[str | None, _option(metavar="NAME", help="The scheme to use, where there are several.")] = None,
    level: Annotated[Kind | None, _option(help="The kind of answer. By default, read off the values.")] = None,
    order: Annotated[str | None, _option(metavar="A,B,C", help="Ordered labels, lowest first.")] = None,
    missing: Annotated[Texts, _option(metavar="TEXT", help="A value that means no answer. Repeatable.")] = None,
    not_missing: Annotated[
        Texts, _option(metavar="TEXT", help="A value, such as NA or 99, that is an answer. Repeatable.")
    ] = None,
    exclude: Annotated[Texts, _option(metavar="NAME", help="An annotator to leave out. Repeatable.")] = None,
    duplicates: Annotated[
        Duplicates | None,
        _option(help="Of an annotator's rows for one item, keep one, take all as a set, or compare them as repeats."),
    ] = None,
    keep_spellings: Annotated[
        bool, _option("--keep-spellings", help="Keep Yes apart from yes, and 1 from 1.0, in labels and names.")
    ] = False,
    keep_summaries: Annotated[
        bool, _option("--keep-summaries", help="Read rows and columns such as Total and majority like any other.")
    ] = False,
    encoding: Annotated[str | None, _option(metavar="NAME", help="The text encoding, if it is not recognised.")] = None,
) -> Request:
    labels = _labels_in(order or ())
    if len(set(labels)) < len(labels) or "" in labels:
        raise UserError("--order must name each label once, as in --order low,mid,high.")
    if labels and level not in (None, Kind.ORDINAL):
        raise UserError(f"--order is for ordinal labels. Drop it, or drop --level {level}.")
    if annotator_column and annotator_from_file:
        raise UserError("Give either --annotator-column or --annotator-from-file.")
    return Request(
        layout=layout,
        item_columns=tuple(item_column or ()),
        annotator_columns=tuple(annotator_column or ()),
        label_columns=tuple(label_column or ()),
        scheme_column=scheme_column,
        annotator_from_file=annotator_from_file,
        sheets=tuple(sheet or ()),
        header=header,
        encoding=encoding,
        scheme=scheme,
        level=level,
        order=tuple(labels),
        missing=tuple(missing or ()),
        not_missing=tuple(not_missing or ()),
        exclude=tuple(exclude or ()),
        duplicates=duplicates,
        keep_spellings=keep_spellings,
        keep_summaries=keep_summaries,
    )


def _labels_in(order: str | Sequence[str]) -> list[str]:
    """From Python it may be a list, whose labels can hold commas."""
    return [label.strip() for label in (order.split(",") if isinstance(order, str) else order)]


def reads_tables(*, without: tuple[str, ...] = ()) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Gives a command these options in place of its parameter `request`."""
    options = {
        name: option for name, option in inspect.signature(request_from).parameters.items() if name not in without
    }

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def with_options(**given: Any) -> None:
            request = request_from(**{name: given.pop(name) for name in options})
            command(request=request, **given)

        own = [parameter for name, parameter in inspect.signature(command).parameters.items() if name != "request"]
        parameters = [*own, *options.values()]
        with_options.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        with_options.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return with_options

    return decorate
