"""`dissensus validate`"""

import json
from dataclasses import asdict
from typing import Annotated

import typer

from ..study.setup.corrections import Choice
from ..study.setup.inspection import inspect
from . import console
from .arguments import ConfigPath


def command(
    config: ConfigPath,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
    same_study: Annotated[bool, typer.Option("--same-study", help="Show what `apply --same-study` would do.")] = False,
    correct: Annotated[Choice | None, typer.Option(help="Show what `apply --correct` would do.")] = None,
) -> None:
    """Check a config and its data, and show what applying it would change. Writes nothing."""
    found = inspect(config, same_study=same_study, correct=correct)
    problems, items, schemes = found.problems, found.items, found.schemes
    valid = not any(strict or problem.severity == "error" for problem in problems)

    if as_json:
        errors, warnings = ([asdict(p) for p in problems if p.severity == kind] for kind in ("error", "warning"))
        result = {"valid": valid, "items": items, "schemes": schemes, "errors": errors, "warnings": warnings}
        print(json.dumps(result | {"changes": found.changes}, indent=2, default=str))
    else:
        console.report(problems)
        if valid:
            print(f"{config} is valid. Items: {items:,}. Schemes: {schemes}. Warnings: {len(problems)}.")
        if valid and found.changes:
            flags = (" --same-study" if same_study else "") + (f" --correct {correct}" if correct else "")
            command = f"`dissensus apply{flags}`" if flags else "`dissensus apply` or `dissensus start`"
            print(f"{command} would do this:", *found.changes, sep="\n  ")
    raise typer.Exit(0 if valid else 1)
