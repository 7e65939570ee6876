"""A report as the parts of a paper: figures, tables, a methods paragraph and its references.

Nothing here names an annotator. Matplotlib loads only when a figure is drawn.
"""

from .evaluation_paragraph import evaluation_paragraph
from .folder import files, save_files, write, write_evaluation
from .paragraph import bibtex, methods
from .plots import evaluation_figure, figures
from .tabulation import evaluation_table, tables

__all__ = [
    "bibtex",
    "evaluation_figure",
    "evaluation_paragraph",
    "evaluation_table",
    "figures",
    "files",
    "methods",
    "save_files",
    "tables",
    "write",
    "write_evaluation",
]
