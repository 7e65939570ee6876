"""The example notebook, on its simulated annotators. Its cells run in this process, which spares a kernel's start."""

import ast
import json
import tempfile
from pathlib import Path

import pytest

import dissensus

CELLS = json.loads((Path(__file__).parents[2] / "examples/soft-labels.ipynb").read_text())["cells"]


def run(cell, names):
    """Gives what Jupyter would show below the cell."""
    tree = ast.parse("".join(cell["source"]))
    last = tree.body.pop() if isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, cell["id"], "exec"), names)
    return last and eval(compile(ast.Expression(last.value), cell["id"], "eval"), names)


def test_it_goes_from_a_label_file_to_two_models_a_figure_and_a_paragraph(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    code, names = [cell for cell in CELLS if cell["cell_type"] == "code"], {}
    assert not any(cell["outputs"] for cell in code)
    with pytest.warns(dissensus.InputWarning, match="no prediction") as heard:
        *_, scores, figure, paragraph = [run(cell, names) for cell in code]
    assert len(heard) == 1
    assert scores.comparison()["gain.low"]["cross_entropy"] > 0
    assert "simulated" in scores._repr_html_()
    assert figure._repr_png_().startswith(b"\x89PNG")
    assert "3,000" in paragraph and "simulated" in paragraph
