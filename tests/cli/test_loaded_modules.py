"""Most of a short command's time goes into loading modules, so it loads only those that it needs."""

import subprocess
import sys
from importlib import import_module

import pytest

RUN = "import atexit, sys; atexit.register(lambda: print(*sys.modules)); from dissensus.cli import main; main()"


def test_analysing_a_table_loads_no_server_no_config_and_no_optimiser(tmp_path):
    table = tmp_path / "labels.csv"
    table.write_text("item,annotator,label\n1,a,yes\n1,b,no\n2,a,no\n2,b,no\n")
    command = [sys.executable, "-c", RUN, "analyze", table, "--only", "mace"]
    loaded = set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()[-1].split())
    assert "dissensus.analysis.report" in loaded
    assert not loaded & {"sqlalchemy", "fastapi", "dissensus.config.study", "scipy.optimize", "scipy.stats"}


@pytest.mark.parametrize("name", ["dissensus", "dissensus.config", "dissensus.stats"])
def test_a_package_gives_every_name_that_it_lists(name):
    package = import_module(name)
    assert all(getattr(package, offered).__name__ == offered for offered in package.__all__)
    assert set(package.__all__) <= set(dir(package))
    assert not hasattr(package, "no_such_name")
