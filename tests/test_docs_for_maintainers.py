"""The pages for maintainers name files that exist, and their worked example works."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from support.manual import ROOT, blocks

GUIDE = ROOT / "docs/adding-a-scheme.md"
# In the order of the guide's blocks.
MODULES = ("app/schemes/stars.py", None, "app/kinds/directions.py", "app/schemes/bearing.py")
TEMPLATES = ("templates/schemes/stars.html", "templates/schemes/bearing.html")
PATH = re.compile(r"(?<![\w./*-])\w[\w./*-]*(?:/|\.(?:py|js|jsonc?|html|css|md|yaml|toml|txt))(?![\w./*-])|\.ci/[\w-]+")

USE_BOTH = """
from dataclasses import astuple
from pathlib import Path

from support.schemes import Example, scheme, tick
from support.studies import UNTIL_THE_END, Project, Site

stars, valid, invalid = astuple({example})[:3]
schemes = [stars, scheme("bearing", "wind")]
with UNTIL_THE_END:
    site = Site(Project(Path("study"), 1, annotation_schemes=schemes))
    ann, bo = site.annotator("ann"), site.annotator("bo")
    html = ann.next()["html"]
    assert "★★★" in html and "★★★★" not in html and 'data-scheme="wind"' in html
    assert ann.submit("i1", dict(stars=invalid, wind=0)).status_code == 422
    ann.answer(stars=valid, wind=370)
    bo.answer(stars=3, wind=190)
    assert [site.labels()["i1", "ann", name] for name in ("stars", "wind")] == [2, 10]
    report = site.report()["schemes"]
    assert report["stars"]["level"] == "ordinal"
    assert report["wind"]["items"][0]["contested"] == 1  # opposite directions cancel
"""


@pytest.mark.parametrize("name", ["architecture.md", "contributing.md", GUIDE.name])
def test_every_file_that_a_page_names_exists(name):
    prose = re.sub(r"```.*?```", "", (ROOT / "docs" / name).read_text("utf-8"), flags=re.DOTALL)
    named = {path for code in re.findall(r"`([^`]+)`", prose) for path in PATH.findall(code)} - {*MODULES, *TEMPLATES}
    starts = (ROOT, ROOT / "app") if name == "architecture.md" else (ROOT,)
    assert len(named) > 10
    assert sorted(path for path in named if not any(any(start.glob(path)) for start in starts)) == []


def test_the_new_type_and_the_new_kind_take_answers_and_are_analysed(tmp_path):
    for folder in ("app", "templates"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for folder in ("static", "migrations"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    written = dict(zip((*MODULES, *TEMPLATES), blocks(GUIDE, "python") + blocks(GUIDE, "jinja"), strict=True))
    example = written.pop(None)
    for path, content in written.items():
        (tmp_path / path).write_text(content, "utf-8")
    [line] = re.findall(r"as a line of `Kind`: `(.*?)`", GUIDE.read_text("utf-8"))
    kinds = tmp_path / "app/schemes/variables.py"
    kinds.write_text(kinds.read_text().replace("class Kind(StrEnum):\n", f"class Kind(StrEnum):\n    {line}\n"))
    (tmp_path / "app").rename(tmp_path / "dissensus")

    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (tmp_path, ROOT / "tests")))}
    command = [sys.executable, "-c", USE_BOTH.format(example=example)]
    ended = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=120)
    assert ended.returncode == 0, ended.stderr
