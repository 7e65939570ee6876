"""The Prolific example, from the link to the code."""

import shutil

from playwright.sync_api import expect

from dissensus.resources import shipped
from support.pages import question, ready
from support.servers import Server, eventually
from support.studies import ADMIN_KEY


def press(page, button):
    """Click a button, and wait for the step that follows."""
    with page.expect_response(lambda reply: reply.url.endswith(("/api/page", "/api/submit"))):
        page.get_by_role("button", name=button).click()
    ready(page)


def choose(page, scheme, label):
    question(page, scheme).get_by_role("radio", name=label, exact=True).check()


def consent_and_train(page, age):
    choose(page, "agree", "Yes")
    press(page, "Continue")
    expect(page.locator("#step")).to_contain_text("Two practice messages")
    press(page, "Continue")
    choose(page, "age", age)
    press(page, "Continue")
    for label, feedback in (("No", "Not quite. It insults the reader directly."), ("Yes", "Right."), ("No", "Right.")):
        choose(page, "rude", label)
        press(page, "Submit")
        expect(page.locator("#feedback")).to_contain_text(feedback)


def label_items(page, count, usual, on_checks="Somewhat"):
    for _ in range(count):
        choose(page, "rude", on_checks if "choose Somewhat" in page.locator(".item").inner_text() else usual)
        press(page, "Submit")


def test_each_kind_of_worker_gets_the_right_ending(tmp_path, new_page, request):
    folder = shutil.copytree(shipped("configs") / "prolific", tmp_path / "study")
    config = folder / "config.yaml"
    config.write_text(config.read_text().replace("per_item: 3", "per_item: 1") + f"admin_api_key: {ADMIN_KEY}\n")
    running = Server("start", config)
    request.addfinalizer(running.kill)

    def arrive(worker_id, page=None):
        page = page or new_page()
        page.goto(f"{running.url}/?PROLIFIC_PID={worker_id}&STUDY_ID=s1&SESSION_ID=x")
        return ready(page)

    decliner = arrive("decliner")
    choose(decliner, "agree", "No")
    press(decliner, "Continue")
    expect(decliner.locator("#step")).to_contain_text("REPLACE-SCREENED")

    worker, dropout = arrive("worker"), arrive("dropout")
    late = arrive("late")
    expect(late.locator("#step")).to_contain_text("Nothing is left")
    assert "REPLACE" not in late.content()

    replies = []
    worker.on("response", lambda reply: replies.append(reply))
    consent_and_train(worker, "18–24")
    label_items(worker, 3, "Yes")
    held = worker.locator(".item").inner_text()
    assert not any("REPLACE-DONE" in reply.text() for reply in replies)

    # The restart also shortens the lease, so that the drop-out's next visit is their last before it ends.
    running.kill()
    config.write_text(config.read_text().replace("timeout_hours: 0.5", "timeout_hours: 0.0003"))
    running.start()
    worker.reload()
    ready(worker, held)
    label_items(worker, 3, "Yes")
    assert "REPLACE-DONE" not in worker.content()
    press(worker, "Continue")
    way_back = worker.get_by_role("link", name="Return to Prolific")
    expect(way_back).to_have_attribute("href", "https://app.prolific.com/submissions/complete?cc=REPLACE-DONE")

    arrive("dropout", dropout)
    eventually(lambda: "Consent" in arrive("late", late).locator("#step").inner_text())
    consent_and_train(late, "55–64")
    label_items(late, 3, "No", on_checks="No")
    expect(late.locator("#feedback")).to_contain_text("checks for attention")
    label_items(late, 3, "No", on_checks="No")
    expect(late.locator("#step")).to_contain_text("REPLACE-FAILED")
    assert "REPLACE-DONE" not in late.content()

    assert sorted(who for _, who, _ in running.labels()) == ["late"] * 4 + ["worker"] * 4
    assert "age" in running.run_job("analysis")["result"]["schemes"]["rude"]["groups"]
