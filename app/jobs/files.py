"""Keeps the files in the output folder current."""

from ..study.context import Study


class OutputFiles:
    def __init__(self, study: Study) -> None:
        self.study = study

    def keep_current(self) -> None:
        """Called whenever the worker is idle."""
