"""From a file of responses to a judge's verdicts, before anyone has voted."""

import json
from pathlib import Path

import pytest

from dissensus.config import load_config
from support.commands import invoke

ROWS = [
    {"id": f"q{n}", "prompt": f"Question {n}", "system": system, "response": f"Reply {n} {len(system)}"}
    for n in range(2)
    for system in ("base", "tuned", "largest")
]
PAIRS = [{"prompt": "Why?", "model_a": "x", "model_b": other, "response_a": "So", "response_b": "As"} for other in "yz"]


@pytest.fixture(autouse=True)
def in_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def init(rows, *flags):
    Path("responses.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    said = invoke("init", "responses.jsonl", *flags).stdout
    return said, load_config(Path("config.yaml"), lambda _: None)


@pytest.mark.parametrize(
    ("rows", "id_key", "count"),
    [
        (ROWS, "id", 6),
        ([row | {"id": n} for n, row in enumerate(ROWS)], "made_id", 6),
        ([row | {"id": n, "prompt_id": row["id"]} for n, row in enumerate(ROWS)], "prompt_id", 6),
        ([{"Question": row["prompt"], "Model": row["system"], "Output": row["response"]} for row in ROWS], "id", 6),
        (PAIRS, "id", 2),
    ],
)
def test_init_writes_a_comparison_for_several_systems_responses(rows, id_key, count):
    said, config = init(rows)
    assert (bool(config.compare), config.item_properties.id_key, f"Items: {count}." in said) == (True, id_key, True)


@pytest.mark.parametrize(
    ("rows", "flags"),
    [
        (ROWS, ("--text-column", "prompt", "--text-column", "response")),
        (ROWS[::3], ()),
        ([row | {"system": f"You are a helpful {row['system']}"} for row in ROWS], ()),
    ],
)
def test_init_has_responses_rated_if_asked_or_if_no_systems_compete(rows, flags):
    assert init(rows, *flags)[1].compare is None


def test_an_outside_judge_can_go_first():
    init(ROWS)
    invoke("apply", "config.yaml")
    invoke("export", "config.yaml", "items", "-o", "pairs.jsonl")
    pairs = [json.loads(line) for line in Path("pairs.jsonl").read_text().splitlines()]
    assert len(pairs) == 6
    assert all(pair["responses"][0].endswith(str(len(pair["systems"][0]))) for pair in pairs)
    verdicts = {pair["item_id"]: max(pair["systems"], key=len) for pair in pairs}
    Path("judge.csv").write_text("item,annotator,label\n" + "".join(f"{k},mock,{v}\n" for k, v in verdicts.items()))
    invoke("import", "config.yaml", "judge.csv", "--model")
    labels = map(json.loads, invoke("export", "config.yaml", "-f", "jsonl").stdout.splitlines())
    assert {row["item_id"]: row["chosen"] for row in labels} == verdicts
