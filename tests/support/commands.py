"""Runs a command without a new interpreter."""

import json
import sys
from typing import NamedTuple
from unittest.mock import patch

from typer.testing import CliRunner

from dissensus import cli


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.splitlines()]


def run(capfd, *arguments):
    """As a shell would see it."""
    capfd.readouterr()
    with patch.object(sys, "argv", ["dissensus", *map(str, arguments)]):
        try:
            cli.main()
        except SystemExit as end:
            sys.stdout.flush()
            return Ran(end.code, *capfd.readouterr())


def invoke(command, *arguments, **options):
    """A mistake is raised, not printed."""
    return CliRunner().invoke(cli.build((command,)), [command, *map(str, arguments)], catch_exceptions=False, **options)
