"""The commands and Python examples of the README and the reference pages run, in the order in which they stand."""

import json
import re
import shlex
import shutil
import subprocess
import tomllib
import zipfile
from contextlib import chdir
from pathlib import Path

import conftest
import openpyxl
import pandas as pd
import pytest
import typer.main
from sklearn.dummy import DummyClassifier
from sqlalchemy import make_url

from dissensus import cli
from support.commands import invoke
from support.forked import ForkedServer
from support.manual import GUIDES, PAGES, REFERENCE, ROOT, blocks, shell_lines
from support.studies import ADMIN_KEY, RADIO, Project

pytestmark = pytest.mark.tour

LEVELS = ["low", "mid", "high"]
ITEMS = [f"i{number}" for number in range(1, 13)]
PEOPLE = ["ann", "p1", "p2", "p3"]
POSTGRESQL = ROOT / "docs/postgresql.md"
PYTHON_WITH_ITS_OWN_TEST = ("scripts", "adding-a-scheme")


def run(*arguments):
    result = invoke(*arguments, input="a password\n")
    assert result.exit_code == 0, result.output


def write_table(name, header, rows):
    Path(name).write_text("".join(f"{','.join(map(str, row))}\n" for row in [header.split(","), *rows]))


@pytest.fixture
def readers_files(tmp_path, monkeypatch):
    """The files that the examples take a reader to have, in the working folder."""
    monkeypatch.chdir(tmp_path)
    Project(tmp_path, len(ITEMS), annotation_schemes=[RADIO | {"name": "sentiment", "labels": LEVELS}])
    votes = [
        (item, person, LEVELS[(number + (place == number)) % 3])
        for number, item in enumerate(ITEMS, 1)
        for place, person in enumerate(PEOPLE)
    ]
    for name in ("labels.csv", "pilot.csv"):
        write_table(name, "item,annotator,label", votes)
    Path("reviews").mkdir()
    book = openpyxl.Workbook()
    for row in (["text"], ["The soup was cold"]):
        book.active.append(row)
    book.save("reviews/reviews.xlsx")
    write_table("predictions.csv", "item,label", [(item, "low") for item in ITEMS])
    write_table("baseline.csv", "item,label", [(item, "mid") for item in ITEMS])
    write_table("both.csv", "item,new,old", [(item, "low", "mid") for item in ITEMS])
    write_table("models.csv", "item,annotator,label", [("i1", "a-model", "low")])
    write_table("people.csv", "annotator,age", zip(PEOPLE, "abab", strict=True))
    answers = {"i1": [[{"schema": "sentiment", "name": "low"}, "low"]]}
    Path("annotation_output/p9").mkdir(parents=True)
    Path("annotation_output/p9/user_state.json").write_text(
        json.dumps({"user_id": "p9", "instance_id_to_label_to_value": answers})
    )
    run("import", "config.yaml", "labels.csv")


class Shell:
    """It has a method for each program that the manual calls, so a line with any other program fails its test."""

    def __init__(self, monkeypatch, new_database=None):
        self.monkeypatch, self.new_database, self.server = monkeypatch, new_database, None

    def follow(self, page):
        try:
            for line in shell_lines(page):
                program, *arguments = shlex.split(line, comments=True)
                getattr(self, Path(program).name)(*arguments)
        finally:
            self.stop()

    def stop(self):
        if self.server:
            self.server.kill()

    def dissensus(self, command, *arguments):
        if command in ("start", "demo"):
            self.stop()
            self.server = ForkedServer(command, *arguments, wait=False)
            self.server.wait_until_up()
            return
        if command == "restore" and not self.new_database:  # its reader has lost the database
            shutil.rmtree("annotation_output")
        run(command, *arguments)

    def curl(self, *arguments):
        if not shutil.which("curl"):
            conftest.lacking("curl. Install it, for example with `apt-get install curl`.")
        if not self.server:
            self.dissensus("start", "config.yaml")
        if '"split"' in " ".join(arguments):  # its reader has seen the analysis
            self.server.run_job("analysis")
        address = re.compile(r"(http://)?(localhost|127\.0\.0\.1):8000")
        ours = [address.sub(self.server.url, each).replace("$KEY", ADMIN_KEY) for each in arguments]
        assert ours[-1].startswith(self.server.url)
        succeed("curl", "--silent", "--fail-with-body", "--noproxy", "*", *ours)

    def export(self, assignment):
        name, _, url = assignment.partition("=")
        assert name == "DISSENSUS_DATABASE_URL"
        ours = make_url(self.new_database()).update_query_dict(make_url(url).query)
        self.monkeypatch.setenv(name, ours.render_as_string(hide_password=False))

    def cd(self, folder, *commands):
        with chdir(folder):
            for command in " ".join(commands).split("&&")[1:]:
                if not shutil.which(command.split()[0]):
                    conftest.lacking("pdfLaTeX. Install it, for example with `apt-get install texlive-latex-base`.")
                succeed(*command.split())

    def pip(self, command, package):
        """`.ci/wheel-check` installs the project. Here, the extras must exist."""
        extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
        assert (command, package[0]) == ("install", ".") and set(re.findall(r"\w+", package)) <= set(extras)

    def make(self, *arguments):
        """These install, test or measure the project itself, so only a dry run fits inside a test."""
        plan = succeed("make", "--dry-run", "--directory", ROOT, *arguments)
        for folder, name in re.findall(r"-m benchmarks (\w+)\.(\w+)", plan):
            assert (ROOT / "benchmarks" / folder / f"{name}.py").exists()

    def pytest(self, *paths):
        """For contributors. It runs the project's own files, which are tests or have their own."""
        assert all((ROOT / path).exists() for path in paths)

    python = pytest


def succeed(*command):
    ended = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
    assert ended.returncode == 0, ended.stdout + ended.stderr
    return ended.stdout


def each_page(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.stem)


@each_page([page for page in REFERENCE if shell_lines(page) and page != POSTGRESQL])
def test_the_commands_run_in_order(page, readers_files, monkeypatch):
    Shell(monkeypatch).follow(page)


def test_the_commands_for_postgresql_run_in_order(readers_files, monkeypatch, postgres):
    Shell(monkeypatch, postgres.new_database).follow(POSTGRESQL)


@each_page([page for page in REFERENCE if blocks(page, "python") and page.stem not in PYTHON_WITH_ITS_OWN_TEST])
def test_the_python_examples_run_in_order(page, readers_files, monkeypatch):
    code = "".join(blocks(page, "python"))
    if "path/to/unpacked" in code:
        run("export", "config.yaml", "bundle", "-o", "bundle.zip")
        zipfile.ZipFile("bundle.zip").extractall("path/to/unpacked")
        monkeypatch.setattr("datasets.config.HF_DATASETS_CACHE", Path("cache").absolute())
        monkeypatch.setattr("datasets.config.HF_HUB_OFFLINE", True)
    features = [[0]] * len(ITEMS)
    model = DummyClassifier().fit(features, LEVELS * 4)
    readers_own = {"pd": pd, "model": model, "features": features, "ids": ITEMS, "majority": "baseline.csv"}
    exec(compile(code, page.name, "exec"), readers_own)


@each_page(GUIDES)
def test_each_guide_has_a_test_that_follows_it(page):
    assert any(page.name in file.read_text("utf-8") for file in (ROOT / "tests").rglob("test_*.py"))


def test_a_command_in_a_sentence_has_the_options_that_it_is_given():
    top, unknown = typer.main.get_command(cli.build()), []
    for page in PAGES:
        for words in map(str.split, re.findall(r"`dissensus ([a-z][^`]*)`", page.read_text("utf-8"))):
            command = top.commands[words[0]]
            command = getattr(command, "commands", {}).get(words[1] if words[1:] else "", command)
            known = {"--help", *(name for each in command.params for name in (*each.opts, *each.secondary_opts))}
            unknown += [(page.name, words[0], flag) for flag in set(re.findall(r"--[a-z-]+", " ".join(words))) - known]
    assert unknown == []
