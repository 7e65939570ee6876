"""`dissensus analyze`: the full report, with no server."""

from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from heapq import nlargest
from typing import Annotated, Any

import typer

from ..analysis import analyze
from ..analysis.report import Estimate, SchemeReport
from . import console, sources

SHOWN = 5


class Only(StrEnum):
    AGREEMENT = "agreement"
    MACE = "mace"


def command(
    source: sources.Source,
    level: sources.Level = None,
    order: sources.Order = None,
    missing: sources.Missing = None,
    annotators: sources.Annotators = None,
    encoding: sources.Encoding = None,
    only: Annotated[Only | None, typer.Option(help="Compute this part alone.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the whole report as JSON.")] = False,
) -> None:
    """Report agreement, annotators, contested items and groups, for a study or a table of labels."""
    part: Any = only
    with console.progress() as advance:
        advance("Reading", None)
        evidence = sources.load_evidence(
            source, level=level, order=order, missing=missing or (), annotators=annotators, encoding=encoding
        )
        report = analyze(evidence, only=part, progress=advance)
    if as_json:
        typer.echo(report.model_dump_json().encode())
        return
    if not report.schemes:
        typer.echo("There are no labels to analyse.")
    for name, scheme in report.schemes.items():
        for line in _summary(name, scheme):
            # Labels and ids are users' text, which must not steer the terminal.
            typer.echo("".join(character if character.isprintable() else " " for character in line))


def _summary(name: str, scheme: SchemeReport) -> Iterator[str]:
    counts = scheme.counts
    yield f"{name} ({scheme.level}): {counts.labels:,} labels, {counts.items:,} items, {counts.annotators:,} annotators"
    if scheme.agreement and scheme.reading:
        yield from ("", scheme.reading.text)
        for measure, estimate in scheme.agreement:
            if estimate.n_items:
                yield f"  {measure:<22}{_figure(estimate)}"
    for pair in scheme.confusions[:3]:
        yield f"  {pair.a} against {pair.b}: {pair.share:.0%} of the disagreement, on {pair.n_items:,} items"
    if scheme.annotators:
        verdicts = Counter(annotator.verdict for annotator in scheme.annotators)
        yield from ("", "Annotators: " + ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common()))
        yield from (f"  Review {one.id}: {one.explanation}" for one in scheme.annotators if one.verdict == "review")
    yield from (f"  No MACE fit for {fit.key}: {fit.reason}." for fit in scheme.mace if fit.reason)
    yield from (f"  {note}" for note in scheme.notes)
    if contested := [item for item in scheme.items if item.contested]:
        yield from ("", f"Annotators differ on {len(contested):,} items. The most contested:")
        for item in nlargest(SHOWN, contested, key=lambda item: (item.contested or 0, item.n_labels)):
            shares = ", ".join(f"{label} {share:.0%}" for label, share in item.distribution.items() if share)
            yield f"  {item.id} ({item.n_labels} answers): {shares or f'{item.contested:.3g}'}"
    for attribute, comparison in scheme.groups.items():
        yield from ("", f"Groups by {attribute}: {comparison.reading}")
        for group in comparison.groups:
            yield f"  {group.name} ({group.n_annotators} annotators): alpha {_figure(group.alpha)}"
    yield ""


def _figure(estimate: Estimate) -> str:
    if estimate.value is None:
        return f"undefined: {estimate.reason}"
    interval = "" if estimate.low is None else f" ({estimate.low:.3f} to {estimate.high:.3f})"
    return f"{estimate.value:.3f}{interval} on {estimate.n_items:,} items"
