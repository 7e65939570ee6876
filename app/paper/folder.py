"""A paper's parts as files. The folder may be the paper's own, so only what was written here is ever replaced."""

from collections.abc import Iterable, Mapping
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ..analysis.evaluation_report import Evaluation
from ..analysis.report import Report
from ..formats.read_as import ReadAs
from ..formats.saving import save
from ..problems import Problem, UserError, Warn
from .evaluation_paragraph import evaluation_paragraph
from .latex import STAND_IN, escape, standalone
from .paragraph import bibtex, methods
from .plots import evaluation_figure, figures, require_matplotlib
from .tabulation import evaluation_table, tables

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_FITTED = r"width=\linewidth,height=\textheight,keepaspectratio"


class FileSet(NamedTuple):
    """The files of one command. Each set has its own record, so both can lie in one folder."""

    record: str
    """A line for each file that was written, with its digest and name."""
    preview: str
    always: tuple[str, ...]


ANALYSIS = FileSet(".dissensus-paper", "preview.tex", ("methods.tex", "methods.txt", "methods.bib"))
EVALUATION = FileSet(
    ".dissensus-evaluation",
    "preview-evaluation.tex",
    ("evaluation.tex", "evaluation.txt", "table-evaluation.tex", "figure-evaluation.pdf"),
)


def write(report: Report, folder: Path, warn: Warn = lambda _: None) -> list[Path]:
    check_folder(folder)
    return save_files(files(report), folder, warn)


def write_evaluation(result: Evaluation, read_as: ReadAs, folder: Path, warn: Warn = lambda _: None) -> list[Path]:
    check_folder(folder, EVALUATION)
    return save_files(evaluation_files(result, read_as), folder, warn, EVALUATION)


def files(report: Report) -> dict[str, bytes]:
    """By name. The same report gives the same bytes."""
    texts = {"methods.tex": methods(report, latex=True) + "\n"}
    texts |= {f"table-{name}.tex": table for name, table in tables(report).items()}
    drawn = {f"figure-{name}.pdf": _pdf(figure) for name, figure in figures(report).items()}
    entries = bibtex(report)
    preview = _preview(texts, drawn, cites=bool(entries))
    texts |= {"methods.txt": methods(report) + "\n", "methods.bib": entries, ANALYSIS.preview: preview}
    return {name: text.encode() for name, text in texts.items()} | drawn


def evaluation_files(result: Evaluation, read_as: ReadAs) -> dict[str, bytes]:
    paragraph = evaluation_paragraph(result, read_as)
    texts = {"evaluation.tex": standalone(escape(paragraph)) + "\n", "table-evaluation.tex": evaluation_table(result)}
    drawn = {"figure-evaluation.pdf": _pdf(evaluation_figure(result))}
    texts |= {"evaluation.txt": paragraph + "\n", EVALUATION.preview: _preview(texts, drawn, cites=False)}
    return {name: text.encode() for name, text in texts.items()} | drawn


def _pdf(figure: "Figure") -> bytes:
    figure.savefig(pdf := BytesIO(), format="pdf", metadata={"CreationDate": None})
    return pdf.getvalue()


def _preview(texts: Iterable[str], drawn: Iterable[str], *, cites: bool) -> str:
    lines = [
        r"\documentclass[twocolumn]{article}",
        r"\usepackage{graphicx}",
        r"\extrafloats{500}",
        r"\begin{document}",
        *(rf"\input{{{name}}}" for name in texts),
        *(rf"\par\noindent\includegraphics[{_FITTED}]{{{name}}}" for name in drawn),
        *([r"\bibliographystyle{plain}", r"\bibliography{methods}"] if cites else []),
        "\\end{document}\n",
    ]
    return "\n".join(lines)


def check_folder(folder: Path, file_set: FileSet = ANALYSIS) -> None:
    """All that can be refused before there is a report."""
    require_matplotlib()
    if not folder.is_dir() and (folder.exists() or folder.is_symlink()):
        raise UserError(Problem("This is not a folder. Name a folder for the paper's files.", folder))
    if not folder.parent.is_dir():
        raise UserError(Problem("The folder above it does not exist. Create it, or name another place.", folder))
    _refuse_others([folder / name for name in (*file_set.always, file_set.preview)], _written(folder / file_set.record))


def save_files(
    contents: Mapping[str, bytes], folder: Path, warn: Warn = lambda _: None, file_set: FileSet = ANALYSIS
) -> list[Path]:
    """Also removes an earlier run's untouched files that these lack, which would pass for current ones."""
    written, paths = _written(folder / file_set.record), [folder / name for name in contents]
    _refuse_others(paths, written)
    folder.mkdir(exist_ok=True)
    record = [_line(path, contents[path.name]) for path in paths]
    # Both runs are on record until the end, so that one that is cut short can be repeated.
    save([*record, *(_line(path, path.read_bytes()) for path in written)], folder / file_set.record)
    for path in paths:
        save([contents[path.name]], path)
    for path in written.difference(paths):
        path.unlink()
    save(record, folder / file_set.record)
    if any(STAND_IN.encode() in content for content in contents.values()):
        message = (
            "pdfLaTeX lacks some characters, so the LaTeX files print their code points, such as [U+732B]. "
            f"With a font that has them, put \\newcommand{{{STAND_IN}}}[2]{{#1}} in your preamble."
        )
        warn(Problem(message, folder, severity="warning"))
    return paths


def _written(record: Path) -> set[Path]:
    """The files that are still as an earlier run left them."""
    if not record.is_file():
        return set()
    lines = record.read_bytes().splitlines(keepends=True)
    names = {line.decode(errors="replace").strip().partition("  ")[2] for line in lines}
    listed = (path for path in record.parent.iterdir() if path.name in names and path.is_file())
    return {path for path in listed if _line(path, path.read_bytes()) in lines}


def _line(path: Path, content: bytes) -> bytes:
    return f"{sha256(content).hexdigest()}  {path.name}\n".encode()


def _refuse_others(paths: list[Path], written: set[Path]) -> None:
    for path in paths:
        if path not in written and (path.exists() or path.is_symlink()):
            message = "Dissensus did not write this file, or it was edited since. Move it, or name another folder."
            raise UserError(Problem(message, path))
