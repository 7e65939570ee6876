"""`dissensus validate`"""

import json
from dataclasses import asdict
from typing import Annotated

import typer

from ..config import load_config
from ..problems import Problem, UserError
from ..study.setup import check_items
from ..study.setup.items import entries
from . import console
from .arguments import ConfigPath, display_problems


def command(
    config: ConfigPath,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Check a config and its data. Writes nothing."""
    problems: list[Problem] = []
    items = schemes = None
    try:
        loaded = load_config(config, problems.append)
        schemes = len(loaded.schemes)
        items = sum(1 for _ in entries(loaded, problems.append))
        problems.extend(display_problems(loaded))
        check_items.read(loaded, problems.append)
    except UserError as error:
        problems.extend(error.problems)
    valid = not any(strict or problem.severity == "error" for problem in problems)

    if as_json:
        errors, warnings = ([asdict(p) for p in problems if p.severity == kind] for kind in ("error", "warning"))
        result = {"valid": valid, "items": items, "schemes": schemes, "errors": errors, "warnings": warnings}
        print(json.dumps(result, indent=2, default=str))
    else:
        console.report(problems)
        if valid:
            print(f"{config} is valid. Items: {items:,}. Schemes: {schemes}. Warnings: {len(problems)}.")
    raise typer.Exit(0 if valid else 1)
