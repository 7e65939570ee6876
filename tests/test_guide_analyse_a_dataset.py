"""The guide's commands, in order, on the demo's simulated annotators. What it shows must be what they print."""

import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from support.commands import run
from support.forked import ForkedServer
from support.manual import ROOT, blocks, shell_lines

pytestmark = pytest.mark.tour

GUIDE = ROOT / "docs/guides/analyse-a-dataset.md"


def fill_the_demo(arguments, folder):
    # A forked server does not share this process's working folder.
    ForkedServer(*arguments[:-1], folder / arguments[-1]).kill()


def test_the_guide_goes_from_the_demo_to_a_paper(tmp_path, monkeypatch, capfd, request):
    monkeypatch.chdir(tmp_path)
    printed, latex = "", []
    for command in (part for line in shell_lines(GUIDE) for part in line.split("&&")):
        program, *arguments = shlex.split(command)
        if program == "cd":
            monkeypatch.chdir(*arguments)
        elif program != "dissensus":
            latex.append([program, *arguments])
        elif arguments[0] == "demo":
            fill_the_demo(arguments, tmp_path)
        else:
            if arguments[0] == "evaluate":
                exec("".join(blocks(GUIDE, "python")), {})
            ran = run(capfd, *arguments)
            assert ran.code == 0, ran.err
            printed += ran.out

    paragraph = Path("methods.txt").read_text("utf-8")
    said = " ".join((printed + paragraph).split())
    for shown in "...\n".join(blocks(GUIDE, "text")).split("...\n"):
        assert " ".join(shown.split()) in said
    assert "not used" not in printed and "Some entries" not in paragraph
    for name in re.findall(r"`([\w-]+\.(?:tex|pdf|bib))`", GUIDE.read_text("utf-8")):
        assert Path(name).is_file()
    assert "A gain above 0 favours soft" in Path("table-evaluation.tex").read_text("utf-8")

    if not shutil.which("pdflatex"):
        conftest = request.config.pluginmanager.get_plugin(str(ROOT / "tests" / "conftest.py"))
        conftest.lacking("pdfLaTeX. Install it, for example with `apt-get install texlive-latex-base`.")
    for command in latex:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
        assert done.returncode == 0, done.stdout
