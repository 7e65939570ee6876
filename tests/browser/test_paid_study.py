"""The Prolific example, from the link to the code."""

import json
import shutil

import pytest
from playwright.sync_api import expect
from typer.testing import CliRunner

from dissensus.cli import build
from dissensus.resources import shipped
from support.forked import ForkedServer
from support.pages import question, ready, submit
from support.servers import eventually
from support.studies import ADMIN_KEY

pytestmark = pytest.mark.tour


def choose(page, scheme, label):
    question(page, scheme).get_by_role("radio", name=label, exact=True).check()


def consent_and_train(page, age):
    choose(page, "agree", "Yes")
    submit(page, "Continue")
    expect(page.locator("#step")).to_contain_text("Two practice messages")
    submit(page, "Continue")
    choose(page, "age", age)
    submit(page, "Continue")
    for label, feedback in (("No", "Not quite. It insults the reader directly."), ("Yes", "Right."), ("No", "Right.")):
        choose(page, "rude", label)
        submit(page)
        expect(page.locator("#feedback")).to_contain_text(feedback)


def choose_for_item(page, usual, on_checks="Somewhat"):
    choose(page, "rude", on_checks if "choose Somewhat" in page.locator(".item").inner_text() else usual)


def label_items(page, count, usual, **options):
    for _ in range(count):
        choose_for_item(page, usual, **options)
        submit(page)


def test_each_kind_of_worker_gets_the_right_ending(tmp_path, new_page, request):
    folder = shutil.copytree(shipped("configs") / "prolific", tmp_path / "study")
    config = folder / "config.yaml"
    edited = config.read_text().replace("per_item: 3", "per_item: 1").replace("REPLACE-", "CODE-")
    config.write_text(edited + f"admin_api_key: {ADMIN_KEY}\n")
    running = ForkedServer("start", config, "--no-worker")
    request.addfinalizer(running.kill)

    def arrive(worker_id, page=None):
        page = page or new_page()
        page.goto(f"{running.url}/?PROLIFIC_PID={worker_id}&STUDY_ID=s1&SESSION_ID=x")
        return ready(page)

    decliner = arrive("decliner")
    opener, leave = decliner.get_by_text("I do not want to take part"), decliner.get_by_text("Leave the study").last
    opener.dblclick()
    expect(leave).to_be_hidden()
    opener.press("Enter")
    assert leave.bounding_box()["y"] > opener.bounding_box()["y"] + opener.bounding_box()["height"]
    leave.press("Enter")
    expect(decliner.locator("#step")).to_contain_text("CODE-NO-CONSENT")

    worker, dropout = arrive("worker"), arrive("dropout")
    expect(worker.get_by_role("button", name="Log out")).to_have_count(0)
    late = arrive("late")
    expect(late.locator("#step")).to_contain_text("Nothing is left")
    assert "CODE-" not in late.content()

    replies = []
    worker.on("response", lambda reply: replies.append(reply))
    consent_and_train(worker, "18–24")
    label_items(worker, 3, "Yes")
    assert not any("CODE-DONE" in reply.text() for reply in replies)

    # The restart also shortens the lease, so that the drop-out's next visit is their last before it ends.
    running.kill()
    config.write_text(config.read_text().replace("timeout_hours: 0.5", "timeout_hours: 0.0003"))
    choose_for_item(worker, "Yes")
    worker.keyboard.press("Enter")
    expect(worker.get_by_role("alert")).to_contain_text("Your answer is kept")
    running.start()
    expect(worker.get_by_role("alert")).to_be_hidden()
    label_items(ready(worker), 2, "Yes")
    assert "CODE-DONE" not in worker.content()
    submit(worker, "Continue")
    way_back = worker.get_by_role("link", name="Return to Prolific")
    expect(way_back).to_have_attribute("href", "https://app.prolific.com/submissions/complete?cc=CODE-DONE")

    arrive("dropout", dropout)
    eventually(lambda: "Consent" in arrive("late", late).locator("#step").inner_text())
    consent_and_train(late, "55–64")
    label_items(late, 3, "No", on_checks="No")
    expect(late.locator("#feedback")).to_contain_text("checks for attention")
    label_items(late, 3, "No", on_checks="No")
    expect(late.locator("#step")).to_contain_text("CODE-FAILED")
    assert "CODE-DONE" not in late.content()

    assert sorted(who for _, who, _ in running.labels()) == ["late"] * 4 + ["worker"] * 4
    report = CliRunner().invoke(build(), ["analyze", str(config), "--json"]).stdout
    assert "age" in json.loads(report)["schemes"]["rude"]["groups"]
