"""Times the admin pages over HTTP on a study of simulated answers, and the exclusion preview beside the release."""

import argparse
import json
import sqlite3
import sys
import time
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import httpx

from ..measuring import header, measure, row
from ..peers import CHECKOUT, Program, versions
from .serving import ADMIN_KEY, running

ANNOTATORS, PER_ITEM, REPEATS, DAYS = 200, 3, 5, 10
MOST_ANALYSIS_SECONDS = 900
LABELS = ["joy", "anger", "fear", "sadness", "surprise"]
CONFIG = {
    "annotation_task_name": "Benchmark",
    "data_files": ["items.jsonl"],
    "item_properties": {"id_key": "id", "text_key": "text"},
    "num_annotators_per_item": PER_ITEM,
    "annotation_schemes": [{"annotation_type": "radio", "name": "emotion", "description": "Which?", "labels": LABELS}],
}
PREVIEW = "/admin/exclude?name=simulated7"
PAGES = {
    "Items": "/admin/items",
    "Items, last page": "/admin/items?page=1000000",
    "Items, sorted by answers": "/admin/items?sort=-answers",
    "Items with two given labels": "/admin/items?a=joy&b=fear",
    "Items, search for a rare word": "/admin/items?q=word1234",
    "Items, search that matches all": "/admin/items?q=word",
    "Items, search that matches many": "/admin/items?q=word45",
    "One item": "/admin/item?id=item7",
    "Annotators": "/admin/annotators",
    "One annotator": "/admin/annotator?name=simulated7",
    "Guidelines": "/admin/guidelines",
    "Agreement": "/admin/agreement",
    "Groups": "/admin/groups",
    "`/admin/api/mace/predictions` for one item": "/admin/api/mace/predictions?schema=emotion&instance_id=item7",
    "`/admin/api/agreement`": "/admin/api/agreement",
    "Overview": "/admin",
}


def make_study(program: Program, folder: Path, items: int) -> Path:
    """The config of a study that this program has stored. Every program gets the same items and answers."""
    chance, config = Random(0), folder / "config.yaml"
    folder.mkdir()
    config.write_text(json.dumps(CONFIG))
    with (folder / "items.jsonl").open("w") as file:
        for number in range(items):
            text = " ".join(f"word{word}" for word in chance.choices(range(20_000), k=20))
            print(json.dumps({"id": f"item{number}", "text": text}), file=file)
    first = "".join(f"item0,simulated{person},{chance.choice(LABELS)}\n" for person in range(ANNOTATORS))
    (folder / "first.csv").write_text(f"item,annotator,label\n{first}")
    measure(program, "import", config, folder / "first.csv")  # which makes the items and the accounts
    with closing(sqlite3.connect(folder / "annotation_output" / "dissensus.db")) as database, database:
        fill(database, items, chance)
    return config


def fill(database: sqlite3.Connection, items: int, chance: Random) -> None:
    """In SQL, as if people had answered here over the last days. The release would take minutes to import them."""
    given = []
    for item in range(1, items + 1):
        truth = chance.choice(LABELS)
        for person in chance.sample(range(1, ANNOTATORS + 1), PER_ITEM):
            label = truth if chance.random() < 0.7 else chance.choice(LABELS)
            given.append((len(given) + 1, item, person, json.dumps(label), chance.uniform(2, 20)))
    database.execute("CREATE TEMP TABLE given (id INTEGER PRIMARY KEY, item, person, value, seconds)")
    database.executemany("INSERT INTO given VALUES (?, ?, ?, ?, ?)", given)
    database.executescript(f"""
        PRAGMA cache_size = -64000;
        DELETE FROM answer; DELETE FROM submission; DELETE FROM assignment; DELETE FROM slot;
        INSERT INTO assignment (id, item_id, annotator_id, round, state, revision, guideline_gap)
            SELECT id, item, person, 1, 'submitted', 1, iif(id % 100, NULL, 'Simulated flag') FROM given;
        INSERT INTO submission (id, assignment_id, revision, source, config_version_id, seconds, created_at)
            SELECT id, id, 1, 'annotator', 1, seconds, {time.time()} - {DAYS * 86_400} * (1 - id / {len(given)}.0)
            FROM given;
        INSERT INTO answer (submission_id, scheme, value) SELECT id, 'emotion', value FROM given;
        UPDATE annotator SET answered = (SELECT count(*) FROM assignment WHERE annotator_id = annotator.id);
        UPDATE study SET data_version = {len(given)};
    """)


def admin(url: str) -> httpx.Client:
    return httpx.Client(base_url=url, headers={"X-API-Key": ADMIN_KEY}, timeout=300, trust_env=False, verify=False)


def seconds(http: httpx.Client, path: str) -> float:
    return http.get(path).raise_for_status().elapsed.total_seconds()


def time_preview(program: Program, config: Path) -> None:
    with running(config, "--no-worker", program=program) as server, admin(server.url) as http:
        first, used = seconds(http, PREVIEW), server.cpu_seconds()
        later = median(seconds(http, PREVIEW) for _ in range(REPEATS))
        cpu = (server.cpu_seconds() - used) / REPEATS
        row(program.name, f"{later:.2f} s", f"{cpu:.2f} s", f"{first:.2f} s", f"{server.peak_megabytes()} MB")


def analyse(http: httpx.Client) -> None:
    job = http.post("/admin/api/jobs", json={"kind": "analysis"}).raise_for_status().json()
    deadline = time.monotonic() + MOST_ANALYSIS_SECONDS
    while (status := http.get(f"/admin/api/jobs/{job['id']}").raise_for_status().json())["state"] != "done":
        if status["error"] or time.monotonic() > deadline:
            sys.exit(f"The analysis did not finish: {status['error']}")
        time.sleep(0.5)


def time_pages(config: Path) -> None:
    with running(config) as server, admin(server.url) as http:
        analyse(http)
        server.wait_until_idle()
        header("Page", f"Median of {REPEATS}")
        for name, path in PAGES.items():
            row(name, f"{1000 * median(seconds(http, path) for _ in range(REPEATS)):.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--items", type=int, default=100_000)
    parser.add_argument("--compare", action=argparse.BooleanOptionalAction, default=True)
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        programs = enumerate(versions(options.compare))
        configs = {each: make_study(each, Path(scratch, str(place)), options.items) for place, each in programs}
        header(f"Exclusion preview, {options.items:,} items", f"Median of {REPEATS}", "CPU", "After a start", "Memory")
        for program, config in configs.items():
            time_preview(program, config)
        time_pages(configs[CHECKOUT])


if __name__ == "__main__":
    main()
