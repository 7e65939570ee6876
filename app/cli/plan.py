"""`dissensus plan`: how many raters a decision needs."""

import json
import math
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from .. import kinds
from ..analysis.planning import Assumptions, plan, plan_from_pilot
from ..analysis.share_planning import MARGIN, plan_shares
from ..formats.labels.request import Request
from ..problems import UserError
from ..stats.planning import MAX_NOISE, RaterModel, TieRule
from . import console, sources
from .plan_summary import show_plan, show_share_plan
from .table_options import reads_tables


@reads_tables()
def command(
    request: Request,
    pilot: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[CONFIG|TABLE...]", help="A study or tables of labels to fit the noise to."),
    ] = None,
    noise: Annotated[
        float | None, typer.Option(min=0, max=MAX_NOISE, help="One rater's largest error, on a quality from 0 to 1.")
    ] = None,
    shared_noise: Annotated[float, typer.Option(min=0, max=MAX_NOISE, help="The largest error that raters share.")] = 0,
    ties: Annotated[TieRule, typer.Option(help="What a tied vote does.")] = TieRule.PASS,
    clarify: Annotated[
        float, typer.Option(min=0, max=1, help="The share of the noise that clearer guidelines would remove.")
    ] = 0.5,
    items: Annotated[int, typer.Option(min=1, max=10**12, help="The number of items to be labelled.")] = 1000,
    cost_per_label: Annotated[float, typer.Option(min=0, max=10**12, help="In any currency.")] = 1,
    label: Annotated[str | None, typer.Option(help="The pilot's label that counts as a pass.")] = None,
    within: Annotated[
        float | None,
        typer.Option(min=1, max=50, help="Say only how many people bring an item's shares within this many points."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the plan as JSON.")] = False,
) -> None:
    """Compare the accuracy and cost of 1 to 9 raters, and of clearer guidelines."""
    if any(map(math.isnan, (noise or 0, within or 0, shared_noise, clarify, cost_per_label))):
        raise UserError("An option is NaN. Give it a number.")
    assumptions = Assumptions(ties, clarify, items, cost_per_label)
    if within and (noise is not None or label or shared_noise):
        raise UserError("--within plans the shares of all labels. Drop it, or --noise, --shared-noise and --label.")
    if bool(pilot) == (noise is not None) and not within:
        raise UserError("Give either a pilot's labels or --noise, such as `dissensus plan --noise 0.35`.")
    read_as = observations = result = None
    with console.progress("Planning"):
        if pilot:
            evidence, read_as = sources.load_evidence(pilot, request)
            observations = sources.only_variable(evidence, pilot[0])
        elif label or request != Request():
            instead = "give a pilot" if within else "--noise"
            raise UserError(f"--label and the options for reading a table describe a pilot. Drop them, or {instead}.")
        if observations and kinds.of(observations.variable.kind).is_soft and not (label or shared_noise or within):
            within = MARGIN * 100  # a soft label is asked for its shares, unless the user names a decision to make
        if noise is not None:
            result = plan(RaterModel(noise, shared_noise), assumptions)
        elif observations and not within:
            result = plan_from_pilot(observations, assumptions, label=label, shared_noise=shared_noise)
        shares = None
        if within or observations is None or not kinds.of(observations.variable.kind).is_structured:
            shares = plan_shares(observations, assumptions, within / 100 if within else MARGIN)
    if as_json:
        found = {"read_as": read_as and asdict(read_as), **(asdict(result) if result else {})}
        print(json.dumps({**found, "shares": shares and asdict(shares)}, allow_nan=False))
        return
    if read_as:
        typer.echo(f"{read_as}\n")
    if result:
        show_plan(result)
    if shares:
        show_share_plan(shares, items)
