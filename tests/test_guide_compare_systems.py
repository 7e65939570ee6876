"""Follows the guide to comparing systems, with simulated annotators and a mock judge, and checks what it shows."""

import json
import random
import re
import shlex
from contextlib import ExitStack
from pathlib import Path

import pytest

from support.chat import Chat, completion
from support.commands import invoke
from support.forked import ForkedServer
from support.manual import ROOT, blocks, shell_lines

pytestmark = pytest.mark.tour

GUIDE = ROOT / "docs/guides/compare-systems.md"
QUALITY = {"base": 1, "distilled": 2, "tuned": 4, "large": 5, "fifth": 3}
FOUR = list(QUALITY)[:4]


def write_responses(name, prompts, systems):
    rows = (
        {"id": f"q{n}", "prompt": f"Question {n}", "system": system, "response": f"Quality {QUALITY[system]}, {n}"}
        for n in prompts
        for system in systems
    )
    Path(name).write_text("".join(json.dumps(row) + "\n" for row in rows))


def qualities(text):
    return [int(digit) for digit in re.findall(r"Quality (\d)", str(text))]


def vote(server, name):
    """The choice depends on the responses and not on their sides, so that every run prints the same."""
    with server.client() as person:
        person.post("/api/register", json={"username": name, "password": "a password"}).raise_for_status()
        step = person.get("/api/next").json()
        while step["status"] == "item":
            left, right = qualities(step["fields"]["responses"])
            picks_better = random.Random(name + step["item_id"]).random() < 0.55 + 0.1 * abs(left - right)
            answer = {"item_id": step["item_id"], "answers": {"better": "AB"[(left > right) != picks_better]}}
            step = person.post("/api/submit", json=answer).raise_for_status().json()["next"]


def mock_judge(prompt):
    first, second = qualities(prompt)
    return completion({"better": "AB"[second > first]})


def run_nightly(capsys):
    exec(compile(blocks(GUIDE, "python")[0], "nightly.py", "exec"), {})
    return capsys.readouterr().out


def test_the_guide_can_be_followed_and_prints_what_it_shows(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    config, judge = blocks(GUIDE, "yaml")
    Path("config.yaml").write_text(config)
    Path("responses.jsonl").write_text(blocks(GUIDE, "json")[0])
    assert "Items: 1." in invoke("validate", "config.yaml").stdout
    write_responses("responses.jsonl", range(1, 9), FOUR)
    write_responses("new.jsonl", (9, 10), FOUR)
    printed = {}
    with ExitStack() as running:
        running.callback((chat := Chat()).close)
        chat.reply = mock_judge
        for line in shell_lines(GUIDE):
            match shlex.split(line):
                case ["dissensus", "start", path]:
                    running.callback((server := ForkedServer("start", tmp_path / path)).kill)
                    for number in range(5):
                        vote(server, f"simulated-{number}")
                case ["dissensus", command, *arguments]:
                    if command == "ask":
                        Path("config.yaml").write_text(config + judge.replace("8080", str(chat.server_port)))
                    elif command == "import":
                        pairs = map(json.loads, Path("pairs.jsonl").read_text().splitlines())
                        verdicts = "".join(f"{pair['item_id']},my-own,{pair['systems'][0]}\n" for pair in pairs)
                        Path("judge.csv").write_text("item,annotator,label\n" + verdicts)
                    result = invoke(command, *arguments)
                    assert result.exit_code == 0, result.output
                    printed[line] = result.stdout
                case [_, _, "python", "nightly.py"]:
                    monkeypatch.setenv("STUDY_URL", server.url)
                    monkeypatch.setenv("STUDY_TOKEN", re.search(r"dsn_\w+", str(printed))[0])
                    printed[line] = run_nightly(capsys)
                    assert "Pairs added: 0." in run_nightly(capsys)
                    write_responses("new.jsonl", range(1, 11), ["fifth"])
                    assert "Pairs added: 40." in run_nightly(capsys)
                case _:
                    raise AssertionError(f"Nothing runs: {line}")
    shown = blocks(GUIDE, "text")
    for block in shown:
        assert any(block in output for output in printed.values()), "".join(printed.values())
    assert shown[1] in printed["dissensus rank labels.csv"]


def test_the_repositorys_example_is_a_valid_study():
    assert "Items: 36. Schemes: 1. Warnings: 0." in invoke("validate", ROOT / "configs/compare/config.yaml").stdout
