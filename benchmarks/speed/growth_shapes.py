"""The whole `analyze` command on tables of shapes that invite a square, beside the last release."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from ..measuring import header, measure, row
from ..peers import versions
from .growth_answers import Shape, write_table


def crowd(annotators: int, *, common_item: bool) -> Shape:
    return Shape(items=annotators, annotators=annotators, answers=3 if common_item else 4, common_item=common_item)


SHAPES = {
    "1,000 annotators with four labels each": ("nominal", crowd(1_000, common_item=False)),
    "1,000 such annotators who all share one item": ("nominal", crowd(1_000, common_item=True)),
    "2,000 such annotators who all share one item": ("nominal", crowd(2_000, common_item=True)),
    "10,000 annotators with ten labels each": ("nominal", Shape(items=20_000, annotators=10_000, answers=5)),
    "A multiselect with 500 labels, 3,000 answers": ("set", Shape(items=1_000, annotators=20, labels=500)),
    "500 spans in each of 60 answers": ("spans", Shape(items=20, annotators=4, spans=500)),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--compare", action=argparse.BooleanOptionalAction, default=True)
    parser.add_argument("--only", default="", help="the shapes whose name holds this text")
    options = parser.parse_args()
    programs = versions(options.compare)
    header("`analyze --json`", *(program.name for program in programs))
    with TemporaryDirectory() as folder:
        for name, (kind, shape) in SHAPES.items():
            if options.only in name:
                table = write_table(Path(folder) / "labels.jsonl", kind, shape)
                row(name, *(measure(program, "analyze", table, "--level", kind, "--json") for program in programs))
