"""Imports simulated labels into a running server while one client annotates, and then times each export."""

import argparse
import random
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from ..measuring import Usage, header, measure, row
from ..peers import CHECKOUT, Program, versions
from .serving import running

ANNOTATORS, PER_ITEM, LABELS_EACH_IN_CROWD = 200, 5, 4
TOPICS = ("news", "sport", "arts", "other")
CONFIG = """
annotation_task_name: Benchmark
host: 127.0.0.1
data_files: [items.csv]
item_properties: {id_key: id, text_key: text}
require_password: false
annotation_schemes:
  - {annotation_type: radio, name: topic, description: Topic, labels: [news, sport, arts, other]}
  - {annotation_type: likert, name: strength, description: Strength, size: 5}
"""
EXPORTS = (
    *("labels.csv", "labels.jsonl", "labels.parquet", "labels.xlsx"),
    *("history.csv", "matrix.csv", "soft.csv", "training.csv", "final.csv", "annotators.csv", "bundle.zip"),
)
COMPARED = ("labels.csv", "bundle.zip")
"""The release is slow, so by default it writes only these."""
BUNDLE, ANALYSED_BUNDLE = "Export `bundle.zip`", "Export `bundle.zip` with a current analysis"
ROWS_IN_SHEET = 1_048_575

Results = dict[str, Usage]


def write_study(folder: Path, labels: int) -> None:
    """Each item has five of 200 annotators, who answer both questions."""
    chance, keys = random.Random(0), write_items(folder, labels // PER_ITEM // 2)
    with (folder / "given.csv").open("w") as table:
        table.write("item,annotator,scheme,label\n")
        for key in keys:
            for worker in chance.sample(range(ANNOTATORS), PER_ITEM):
                table.write(f"{key},worker{worker},topic,{chance.choice(TOPICS)}\n")
                table.write(f"{key},worker{worker},strength,{chance.randint(1, 5)}\n")


def write_crowd(folder: Path, annotators: int) -> None:
    """Each annotator gives four labels, and each item gets four."""
    chance, keys = random.Random(0), write_items(folder, annotators)
    with (folder / "given.csv").open("w") as table:
        table.write("item,annotator,scheme,label\n")
        for number, key in enumerate(keys):
            for worker in range(number, number + LABELS_EACH_IN_CROWD):
                table.write(f"{key},worker{worker % annotators},topic,{chance.choice(TOPICS)}\n")


def write_items(folder: Path, count: int) -> list[str]:
    keys = [f"item{number:06}" for number in range(count)]
    (folder / "config.yaml").write_text(CONFIG)
    (folder / "items.csv").write_text("id,text\n" + "".join(f"{key},The text of {key}\n" for key in keys))
    return keys


def import_while_annotating(program: Program, folder: Path) -> tuple[Usage, list[httpx.Response]]:
    replies = []
    with (
        running(folder / "config.yaml", program=program) as server,
        httpx.Client(base_url=server.url, timeout=60, trust_env=False) as http,
        ThreadPoolExecutor() as pool,
    ):
        http.post("/api/login", json={"username": "ann"}).raise_for_status()
        importing = pool.submit(measure, program, "import", folder, folder / "given.csv")
        while not importing.done():
            replies += [http.get("/"), http.get("/api/next")]
            answer = {"item_id": replies[-1].json().get("item_id"), "answers": {"topic": "news"}}
            replies.append(http.post("/api/submit", json=answer))
            time.sleep(0.5)
    return importing.result(), replies


def export(program: Program, folder: Path, file: str) -> Usage:
    usage = measure(program, "export", folder, Path(file).stem, "-o", folder / file)
    (folder / file).unlink()
    return usage


def analyse(folder: Path) -> None:
    """As a server's worker does. It runs in a process of its own, whose size no later command inherits."""
    from dissensus.cli.arguments import opened
    from dissensus.study.results import reports

    study = opened(folder)
    reports.refresh(study)
    study.database.close()


def bundle_after_analysis(folder: Path) -> Usage:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        pool.submit(analyse, folder).result()
    return export(CHECKOUT, folder, "bundle.zip")


def of_study(program: Program, labels: int, files: Sequence[str]) -> Results:
    """The first bundle includes an analysis, since the server is stopped as soon as the import ends.

    The release's bundle reads no stored analysis, so its one figure stands beside both of ours.
    """
    with TemporaryDirectory() as name:
        write_study(folder := Path(name), labels)
        usage, replies = import_while_annotating(program, folder)
        slowest = max(reply.elapsed.total_seconds() for reply in replies)
        row(program.name, len(replies), sum(not reply.is_success for reply in replies), f"{slowest:.2f} s")
        exports = {f"Export `{file}`": export(program, folder, file) for file in files}
        if BUNDLE in exports:
            exports[ANALYSED_BUNDLE] = bundle_after_analysis(folder) if program is CHECKOUT else exports[BUNDLE]
    return {f"Import {labels:,} labels": usage, **exports}


def of_crowd(program: Program, annotators: int) -> Results:
    with TemporaryDirectory() as name:
        write_crowd(folder := Path(name), annotators)
        return {
            f"Import with {annotators:,} annotators": measure(program, "import", folder, folder / "given.csv"),
            f"Export `matrix.csv` with {annotators:,} annotators": export(program, folder, "matrix.csv"),
        }


def ratios(ours: Usage, theirs: Usage) -> list[str]:
    parts = ours.seconds / theirs.seconds, ours.cpu_seconds / theirs.cpu_seconds, ours.megabytes / theirs.megabytes
    return [f"{ratio:.2f}" for ratio in parts]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--labels", type=int, default=1_000_000)
    parser.add_argument("--annotators", type=int, default=10_000, help="Of the second study, a wide crowd.")
    parser.add_argument("--export", action="append", choices=EXPORTS, help="Time only this, in both. Repeatable.")
    parser.add_argument("--compare", action=argparse.BooleanOptionalAction, default=True, help="Time the release too.")
    given = parser.parse_args()
    every = [file for file in EXPORTS if given.labels < ROWS_IN_SHEET - 10_000 or not file.endswith("xlsx")]
    programs = versions(given.compare)

    header("During the import", "The client's requests", "Failed", "Slowest")
    ours, *others = (
        of_study(program, given.labels, given.export or (every if program is CHECKOUT else COMPARED))
        | of_crowd(program, given.annotators)
        for program in programs
    )
    compared = ("Ratio of time", "Of CPU", "Of memory") * len(others)
    header("Command", *(program.name for program in programs), *compared)
    for name, usage in ours.items():
        beside = ([theirs[name], *ratios(usage, theirs[name])] if name in theirs else [""] * 4 for theirs in others)
        row(name, usage, *(cell for cells in beside for cell in cells))


if __name__ == "__main__":
    main()
