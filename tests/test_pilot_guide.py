"""Follows docs/guides/pilot-to-publication.md to its end, with simulated annotators."""

import json
import random
import shlex
import zipfile
from contextlib import ExitStack, closing
from pathlib import Path

import openpyxl
import pytest

from dissensus.config import load_config
from dissensus.jobs.worker import Worker
from dissensus.study.setup.opening import open_study
from support.commands import run
from support.crowd_workers import turn
from support.forked import ForkedServer
from support.manual import ROOT, blocks, shell_lines
from support.servers import eventually
from support.studies import ADMIN_KEY, Annotator
from support.workbench import read

pytestmark = pytest.mark.tour

GUIDE = ROOT / "docs/guides/pilot-to-publication.md"
SARCASM = "Oh great, the {} broke again."
MEANINGS = {
    "Thanks, the {} came early!": "Joy",
    "I miss my old {}.": "Sadness",
    "Refund this {} now.": "Anger",
    "Is the {} safe?": "Fear",
    SARCASM: "Anger",
}
THINGS = ["lamp", "kettle", "chair", "phone", "tent", "oven", "bike", "desk", "clock", "radio", "heater", "sofa"]
MESSAGES = [(form, thing) for thing in THINGS for form in MEANINGS]


def save_sheet(count, ending=""):
    book = openpyxl.Workbook()
    book.active.append(["Ticket", "Message", "Email"])
    for number, (form, thing) in enumerate(MESSAGES[:count]):
        book.active.append([1000 + number, form.format(thing) + ("" if number else ending), "customer@example.org"])
    book.save("messages.xlsx")


def label_all(person, name, *, is_literal=False):
    step = person.next()
    while step["status"] == "item":
        form, _ = MESSAGES[int(step["item_id"]) - 1000]
        top = "Joy" if is_literal and form == SARCASM else MEANINGS[form]
        chance = random.Random(name + step["item_id"])
        other, points = chance.choice(sorted({*MEANINGS.values()} - {top})), chance.choice([0, 10, 20, 30, 40])
        answer = {"emotion": {top: 100 - points, other: points}}
        step = person.submit(step["item_id"], answer).raise_for_status().json()["next"]
    return step


def analyse(server):
    """In this process, which has the statistics imported already."""
    server.admin.post("/admin/api/jobs", json={"kind": "analysis"}).raise_for_status()
    study = open_study(load_config(Path("config.yaml"), print))
    with closing(study.database):
        assert Worker(study).step()


def work_for_pay(server, name):
    worker, link = Annotator(server.client()), {"PROLIFIC_PID": name, "STUDY_ID": "study", "SESSION_ID": f"s-{name}"}
    eventually(lambda: worker.http.get("/", params=link).cookies)  # the server takes a moment to follow `apply`
    turn(worker, "consent", {"agree": "Yes"})
    assert label_all(worker, name)["completion_code"] == "C1DONE"


def test_the_guide_leads_from_a_spreadsheet_to_a_bundle(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    commands = [shlex.split(line)[1:] for line in shell_lines(GUIDE)]
    pilot, paid = blocks(GUIDE, "yaml")
    pilot += f"admin_api_key: {ADMIN_KEY}\n"
    guidelines, rule = blocks(GUIDE, "markdown")
    diagnosis, comparison, plan, places, _address = (" ".join(text.split()) for text in blocks(GUIDE, "text"))

    def follow(name):
        assert commands[0][0] == name
        ran = run(capfd, *commands.pop(0))
        assert not ran.code, ran.err
        assert "warning" not in ran.err
        return " ".join(ran.out.split())

    save_sheet(40)
    follow("init")
    Path("config.yaml").write_text(pilot)
    Path("guidelines.md").write_text(guidelines)
    with ExitStack() as stack:
        start, config = commands.pop(0)
        server = ForkedServer(start, tmp_path / config, "--no-worker")
        stack.callback(server.kill)
        colleagues = {name: server.annotator(name, "a long password") for name in "abcde"}
        for name, person in colleagues.items():
            label_all(person, name, is_literal=name in "ab")
        assert diagnosis in follow("analyze")

        analyse(server)
        server.admin.post(
            "/admin/api/splits/mark", json={"labels": ["Joy", "Anger"], "mark": "fix_rule"}
        ).raise_for_status()
        Path("guidelines.md").write_text(guidelines + rule)
        follow("apply")
        server.admin.post("/admin/api/rounds", json={"items": "all"}).raise_for_status()
        for name, person in colleagues.items():
            label_all(person, name)
        analyse(server)
        assert comparison in read(server, "/guidelines")

        save_sheet(40, "!")
        assert "Answers to corrected items that are kept" in follow("validate")
        follow("apply")
        assert plan in follow("plan")

        save_sheet(60, "!")
        Path("config.yaml").write_text(pilot + paid)
        assert places in follow("apply")
        assert turn(colleagues["a"], "consent", {"agree": "Yes"})["status"] == "done"
        work_for_pay(server, "trial")
        follow("user")
        for number in range(5):
            work_for_pay(server, f"worker{number}")
        follow("backup")
        server.admin.post("/admin/api/state", json={"state": "closed"}).raise_for_status()
        assert "Approve 5 of 5 submissions" in read(server, "/pay")
        follow("export")

    assert not commands
    with zipfile.ZipFile("emotions.zip") as bundle:
        assert "the split went away" in bundle.read("README.md").decode()
        assert [json.loads(line)["n_labels"] for line in bundle.read("data/soft.jsonl").splitlines()] == [5] * 60
        assert not any(b"example.org" in bundle.read(name) for name in bundle.namelist())
