"""Times the admin pages on a study of simulated answers: python benchmarks/admin_pages.py [ITEMS] [FOLDER]

A folder that already holds the study is used again. Exits with 1 if a page other than the overview is over budget.
"""

import json
import random
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from fastapi.testclient import TestClient
from sqlalchemy import select

from dissensus.config import load_config
from dissensus.store.tables.core import assignment, item, submission
from dissensus.study.imports.importing import Imported, store
from dissensus.study.results import reports
from dissensus.study.setup.applying import apply
from dissensus.web.app import create_app

ANNOTATORS, PER_ITEM, REPEATS, BUDGET_MS = 200, 3, 5, 300
LABELS = ["joy", "anger", "fear", "sadness", "surprise"]
CONFIG = {
    "annotation_task_name": "Benchmark",
    "data_files": ["items.jsonl"],
    "item_properties": {"id_key": "id", "text_key": "text"},
    "admin_api_key": "benchmark",
    "num_annotators_per_item": PER_ITEM,
    "annotation_schemes": [{"annotation_type": "radio", "name": "emotion", "description": "Which?", "labels": LABELS}],
}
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


def write_study(folder, count, chance):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "config.yaml").write_text(json.dumps(CONFIG))
    with (folder / "items.jsonl").open("w") as file:
        for number in range(count):
            text = " ".join(f"word{chance.randrange(20_000)}" for _ in range(20))
            print(json.dumps({"id": f"item{number}", "text": text}), file=file)


def fill(study, chance):
    with study.reading() as tx:
        ids = tx.execute(select(item.c.id)).scalars().all()
    records = []
    for item_id in ids:
        truth = chance.choice(LABELS)
        for person in chance.sample(range(ANNOTATORS), PER_ITEM):
            answers = {"emotion": truth if chance.random() < 0.7 else chance.choice(LABELS)}
            records.append(Imported(item_id, f"simulated{person}", answers, seconds=chance.uniform(2, 20)))
    store(study, records, source="simulation")
    with study.writing() as tx:
        tx.execute(assignment.update().where(assignment.c.id % 100 == 0).values(guideline_gap="Simulated flag"))


def cpu_ms(client, path):
    started = time.process_time()
    client.get(path).raise_for_status()
    return 1000 * (time.process_time() - started)


def main(count, folder):
    chance, is_new = random.Random(0), not (folder / "config.yaml").exists()
    if is_new:
        write_study(folder, count, chance)
    study = apply(load_config(folder / "config.yaml"), warn=print).study
    if is_new:
        fill(study, chance)
        started = time.process_time()
        reports.refresh(study)
        print(f"The first analysis, with storing it: {time.process_time() - started:.1f} s")
    with study.writing() as tx:  # as if they had been answered here, over the last ten days
        age = 864_000 * (1 - submission.c.id / (count * PER_ITEM))
        tx.execute(submission.update().values(source="annotator", created_at=tx.now - age))
    client = TestClient(create_app(study), headers={"X-API-Key": "benchmark"})
    times = {name: median(cpu_ms(client, path) for _ in range(REPEATS)) for name, path in PAGES.items()}
    for name, milliseconds in times.items():
        print(f"| {name} | {milliseconds:.0f} ms |")
    print(f"Exclusion preview: {cpu_ms(client, '/admin/exclude?name=simulated7') / 1000:.1f} s")
    study.database.close()
    return any(milliseconds >= BUDGET_MS for name, milliseconds in times.items() if name != "Overview")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        items = int(sys.argv[1]) if len(sys.argv) > 1 else 100_000
        sys.exit(main(items, Path(sys.argv[2] if len(sys.argv) > 2 else scratch)))
