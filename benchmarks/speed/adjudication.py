"""CPU time of the adjudication queue on simulated answers."""

import argparse
import json
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

from fastapi.testclient import TestClient

from dissensus.config import load_config
from dissensus.study.adjudication import aggregation, disputes
from dissensus.study.context import Study
from dissensus.study.imports import importing
from dissensus.study.imports.records import Imported
from dissensus.study.setup.applying import apply
from dissensus.web.app import create_app

from ..measuring import header, row

CONFIG = """
annotation_task_name: Benchmark
data_files: [items.jsonl]
item_properties: {id_key: id, text_key: text}
annotation_schemes:
  - {annotation_type: radio, name: label, description: Which, labels: [a, b, c], aggregation: majority}
admin_api_key: benchmark
adjudication: {enabled: true, require_confidence: false}
"""
ANNOTATORS, PER_ITEM, REPEATS = 50, 3, 20


def simulated_study(folder: Path, n_items: int) -> Study:
    (folder / "config.yaml").write_text(CONFIG)
    lines = (json.dumps({"id": f"i{number}", "text": f"Text {number}"}) + "\n" for number in range(n_items))
    (folder / "items.jsonl").write_text("".join(lines))
    study, random = apply(load_config(folder / "config.yaml")).study, Random(0)
    records = [
        Imported(item_id, f"simulated-{who}", {"label": random.choice("aaaabc")})
        for item_id in range(1, n_items + 1)
        for who in random.sample(range(ANNOTATORS), PER_ITEM)
    ]
    importing.store(study, records, source="simulation")
    return study


def timed(name: str, action: Callable[[], object], repeats: int = REPEATS) -> None:
    times = []
    for _ in range(repeats):
        start = time.process_time()
        action()
        times.append(time.process_time() - start)
    row(name, f"{median(times) * 1000:,.0f} ms")


def measure(study: Study) -> None:
    http = TestClient(create_app(study), headers={"X-API-Key": "benchmark"})

    def get(path: str, **query: Any) -> Any:
        return http.get(f"/adjudicate{path}", params=query).raise_for_status()

    def decide_the_worst() -> None:
        key = get("/api/next").json()["item_id"]
        seen = get(f"/api/item/{key}").json()["schemes"]["label"]["state"]
        ruling = {"outcome": "distribution", "reason": "Split", "seen": seen}
        http.post("/adjudicate/api/submit", json={"item_id": key, "decisions": {"label": ruling}}).raise_for_status()

    def aggregate() -> int:
        with study.reading() as tx:
            return sum(1 for _ in aggregation.finals(tx))

    header("Step", "CPU time")
    timed("Build the queue", lambda: disputes.catch_up(study), repeats=1)
    with study.reading() as tx:
        waiting = disputes.counts(tx)["open"]
    timed(f"First page of the queue, which holds {waiting:,} items", lambda: get(""))
    timed("Last page of the queue", lambda: get("", page=max(1, waiting // 50)))
    timed("A search of the queue", lambda: get("", q="Text 99"))
    timed("An item's page", lambda: get("", item="i1"))
    timed("Take, read and decide the worst item", decide_the_worst)
    timed("Every item's final value", aggregate, repeats=1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--items", type=int, default=100_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        study = simulated_study(Path(scratch), options.items)
        with closing(study.database):
            measure(study)


if __name__ == "__main__":
    main()
