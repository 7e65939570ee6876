"""Whether rounds draw right conclusions from simulated annotators. Options: [TRIALS]"""

import json
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import fmean, stdev

from fastapi.testclient import TestClient

from dissensus.analysis.agreement import alpha_of
from dissensus.analysis.answers import read_answers
from dissensus.config import load_config
from dissensus.schemes.variables import Kind
from dissensus.study.context import Study
from dissensus.study.imports import importing
from dissensus.study.imports.records import Imported
from dissensus.study.results import evidence, reports
from dissensus.study.review import rounds
from dissensus.study.setup.applying import apply
from dissensus.web.app import create_app
from support.asked_twice import intervals, true_change

CROWDS = {
    "Two labels, unchanged": {},
    "Two labels, less noise": {"noise": (0.35, 0.15)},
    "Two people, less noise": {"noise": (0.35, 0.15), "people": 2},
    "Nine in ten answers remembered, less noise": {"noise": (0.35, 0.15), "remembered": 0.9},
    "A rare label, less noise": {"noise": (0.25, 0.1), "cut": 0.9},
    "A five-point scale, less noise": {"noise": (0.35, 0.15), "kind": Kind.ORDINAL},
    "Numbers, less noise": {"noise": (0.35, 0.15), "kind": Kind.INTERVAL},
}
CONFIG = """
annotation_task_name: Simulated annotators
data_files: [items.jsonl]
require_password: false
item_properties: {id_key: id, text_key: text}
annotation_schemes:
  - {annotation_type: radio, name: ok, description: Good enough, labels: [pass, fail]}
"""
BOOSTING = "num_annotators_per_item: {default: 2, adaptive: {enabled: true, boost_to: 5}}\n"
N_ITEMS, NOISE = 100, 0.35


def coverage(trials: int) -> None:
    for name, crowd in CROWDS.items():
        truth, cells = true_change(**crowd), []
        for n_items in (15, 40, 200):
            found = intervals(n_items, trials, **crowd)
            covered = fmean(each.low <= truth <= each.high for each in found)
            cells.append(f"{covered:.1%} (±{fmean(each.margin for each in found):.2f}, {len(found)})")
        print(f"| {name} | {truth:+.2f} | {' | '.join(cells)} |", flush=True)


class Crowd:
    """Their behaviour never changes."""

    def __init__(self, folder: Path, seed: int, keys: str = "") -> None:
        (folder / "config.yaml").write_text(CONFIG + keys)
        lines = (json.dumps({"id": str(number), "text": f"Text {number}"}) + "\n" for number in range(N_ITEMS))
        (folder / "items.jsonl").write_text("".join(lines))
        self.study, self.random = apply(load_config(folder / "config.yaml")).study, Random(seed)
        self.quality = [self.random.random() for _ in range(N_ITEMS)]

    def answer(self, number: int) -> dict[str, str]:
        return {"ok": "pass" if self.quality[number] + self.random.uniform(-NOISE, NOISE) > 0.5 else "fail"}

    def fill(self, numbers: list[int], round: int) -> dict[int, list[dict[str, str]]]:
        given = {number: [self.answer(number) for _ in range(3)] for number in numbers}
        records = [
            Imported(number + 1, f"simulated-{who}", answers, round)
            for number in numbers
            for who, answers in enumerate(given[number])
        ]
        importing.store(self.study, records, source="simulation")
        return given


def alphas(study: Study) -> tuple[float, float]:
    """The headline, and the alpha of everyone's latest answers."""
    reports.refresh(study)
    with study.reading() as tx:
        headline = reports.summaries(tx)["ok"].report.agreement.krippendorff_alpha
        return headline.value, alpha_of(read_answers(evidence.gather(tx).observations[0])).value


def split_round(folder: Path, seed: int) -> tuple[float, ...]:
    crowd = Crowd(folder, seed)
    with closing(crowd.study.database):
        given = crowd.fill(list(range(N_ITEMS)), 1)
        before, _ = alphas(crowd.study)
        rounds.open_round(crowd.study, "benchmark", "split")
        crowd.fill([number for number, own in given.items() if own.count(own[0]) < len(own)], 2)
        return before, *alphas(crowd.study)


def boosting(folder: Path, seed: int) -> tuple[float, ...]:
    crowd = Crowd(folder, seed, BOOSTING)
    with closing(crowd.study.database):
        app = create_app(crowd.study)
        for who in range(5):
            with TestClient(app) as http:
                http.post("/api/login", json={"username": f"simulated-{who}"}).raise_for_status()
                step = http.get("/api/next").json()
                while step["status"] == "item":
                    sent = {"item_id": step["item_id"], "answers": crowd.answer(int(step["item_id"]))}
                    step = http.post("/api/submit", json=sent).raise_for_status().json()["next"]
        return alphas(crowd.study)


def headline(trials: int) -> None:
    print(f"Two people agree on 1 - 2w/3 of the items, so the true alpha is {1 - 4 * NOISE / 3:.3f}.")
    columns = {split_round: ("before", "headline", "latest answers"), boosting: ("headline", "all answers")}
    for run, names in columns.items():
        results = []
        for seed in range(trials):
            with tempfile.TemporaryDirectory() as folder:
                results.append(run(Path(folder), seed))
        for name, own in zip(names, zip(*results, strict=True), strict=True):
            print(f"{run.__name__}, {name}: {fmean(own):.3f} ± {stdev(own) / trials**0.5:.3f}", flush=True)


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 500
    coverage(count)
    headline(count // 10)
