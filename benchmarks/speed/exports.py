"""Imports simulated labels while one client annotates, then times each export: python benchmarks/exports_speed.py."""

import argparse
import os
import random
import socket
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx

DISSENSUS = [sys.executable, "-m", "dissensus"]
ANNOTATORS, PER_ITEM = 200, 5
CONFIG = """
annotation_task_name: Benchmark
data_files: [items.csv]
item_properties: {id_key: id, text_key: text}
require_password: false
annotation_schemes:
  - {annotation_type: radio, name: topic, description: Topic, labels: [news, sport, arts, other]}
  - {annotation_type: likert, name: strength, description: Strength, size: 5}
"""
EXPORTS = [("labels", format) for format in ("csv", "jsonl", "parquet")]
EXPORTS += [(view, "csv") for view in ("history", "matrix", "soft", "training", "final", "annotators")] + [
    ("bundle", "zip")
]


def write_study(folder: Path, rows: int) -> None:
    chance, keys = random.Random(0), [f"item{number:06}" for number in range(rows // PER_ITEM // 2)]
    (folder / "config.yaml").write_text(CONFIG)
    (folder / "items.csv").write_text("id,text\n" + "".join(f"{key},The text of {key}\n" for key in keys))
    with (folder / "given.csv").open("w") as table:
        table.write("item,annotator,scheme,label\n")
        for key in keys:
            for worker in chance.sample(range(ANNOTATORS), PER_ITEM):
                table.write(f"{key},worker{worker},topic,{chance.choice(['news', 'sport', 'arts', 'other'])}\n")
                table.write(f"{key},worker{worker},strength,{chance.randint(1, 5)}\n")


def measure(*arguments: str | Path) -> str:
    started = time.monotonic()
    _, status, usage = os.wait4(subprocess.Popen([*DISSENSUS, *arguments], stdout=subprocess.DEVNULL).pid, 0)
    if status:
        sys.exit(f"{arguments[0]} failed")
    cpu, wall = usage.ru_utime + usage.ru_stime, time.monotonic() - started
    return f"{cpu:.1f} CPU s, {wall:.1f} s, {usage.ru_maxrss / 1024:.0f} MB"


def import_while_annotating(folder: Path) -> None:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    server = subprocess.Popen([*DISSENSUS, "start", folder, "--port", str(port)], stdout=subprocess.DEVNULL)
    retrying = httpx.HTTPTransport(retries=9)  # of connections only, until the server is up
    replies = []
    try:
        with httpx.Client(base_url=f"http://127.0.0.1:{port}", transport=retrying, timeout=60) as http:
            http.post("/api/login", json={"username": "ann"}).raise_for_status()
            with ThreadPoolExecutor() as pool:
                importing = pool.submit(measure, "import", folder, folder / "given.csv")
                while not importing.done():
                    replies += [http.get("/"), http.get("/api/next")]
                    answer = {"item_id": replies[-1].json().get("item_id"), "answers": {"topic": "news"}}
                    replies.append(http.post("/api/submit", json=answer))
                    time.sleep(0.5)
    finally:
        server.terminate()
        server.wait()
    print(f"import of {(folder / 'given.csv').stat().st_size / 1e6:.0f} MB: {importing.result()}")
    waits = sorted(reply.elapsed.total_seconds() for reply in replies)
    failed = sum(not reply.is_success for reply in replies)
    print(f"meanwhile: {len(waits)} requests, {failed} failed, slowest {waits[-1]:.2f} s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", type=int, nargs="?", default=1_000_000)
    parser.add_argument("--view", action="append", help="Time only this export. Repeatable.")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_study(folder, given.rows)
        import_while_annotating(folder)
        for view, format in EXPORTS:
            if given.view and view not in given.view:
                continue
            print(f"{view}.{format}: {measure('export', folder, view, '-o', folder / f'out.{format}')}", flush=True)


if __name__ == "__main__":
    main()
