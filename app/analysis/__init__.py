"""From observations to one report."""

from collections.abc import Callable
from typing import Literal

from .evidence import Evidence
from .report import Report

__all__ = ["Report", "analyze"]


def analyze(
    evidence: Evidence,
    *,
    only: Literal["agreement", "mace"] | None = None,
    progress: Callable[[str, float | None], None] | None = None,
) -> Report:
    """Analyse every variable. `progress` is called with each step's name and the share of the work done."""
    # Imported here so that a server, which mostly reads stored reports, starts without SciPy.
    from .assembly import assemble

    return assemble(evidence, only, progress or (lambda step, share: None))
