"""Dissensus: a web annotation server that keeps disagreement."""

from typing import TYPE_CHECKING

from .lazy import offer

__all__ = [
    "Analysis",
    "Client",
    "ClientError",
    "Doubt",
    "InputWarning",
    "Labels",
    "Scores",
    "UserError",
    "analyze",
    "evaluate",
    "read_labels",
]

if TYPE_CHECKING:
    from .client import Client, ClientError
    from .notebook import Analysis, Doubt, InputWarning, Labels, Scores, UserError, analyze, evaluate, read_labels
else:  # every command imports this package
    __getattr__, __dir__ = offer(
        __name__,
        {
            ".client": ["Client", "ClientError"],
            ".notebook": [
                "Analysis",
                "Doubt",
                "InputWarning",
                "Labels",
                "Scores",
                "UserError",
                "analyze",
                "evaluate",
                "read_labels",
            ],
        },
    )
