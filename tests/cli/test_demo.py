import json
import os
import re
import signal

import pytest
from playwright.sync_api import expect

from support.commands import run
from support.pages import enter
from support.servers import Server, eventually

CARELESS = "simulated-07"
MINORITY = ("simulated-02", "simulated-05", "simulated-09")


@pytest.fixture
def demo(tmp_path):
    elsewhere = f"sqlite:///{tmp_path / 'real.db'}"
    served = Server("demo", env=os.environ | {"TMPDIR": str(tmp_path), "DISSENSUS_DATABASE_URL": elsewhere}, wait=False)
    try:
        served.wait_until_up()
        yield served
    finally:
        served.kill()


@pytest.mark.tour
def test_a_lead_traces_the_demos_disagreement_acts_on_it_and_exports_the_result(demo, new_page, tmp_path):
    page = new_page()
    page.goto(demo.admin_link)
    expect(page.get_by_text("annotators are simulated")).to_be_visible()

    def visit(name):
        page.get_by_role("link", name=name, exact=True).last.click()

    def row(name):
        return page.locator("#list tr", has=page.get_by_role("rowheader", name=name))

    def export(view):
        return [
            json.loads(line)
            for line in page.request.get(f"{demo.url}/admin/api/export/{view}.jsonl").text().splitlines()
        ]

    visit("Annotators")
    expect(page.locator("#list tr", has_text=re.compile("review", re.I)).get_by_role("rowheader")).to_have_text(
        [CARELESS]
    )
    for name in MINORITY:
        expect(row(name)).to_contain_text("engaged", ignore_case=True)
    row(MINORITY[0]).get_by_role("link", name=MINORITY[0]).click()
    page.get_by_role("button", name="Preview the exclusion").click()
    expect(page.get_by_role("alert")).to_contain_text("is engaged")
    visit("Keep them")

    visit("Annotators")
    row(CARELESS).get_by_role("link", name=CARELESS).click()
    page.get_by_role("button", name="Preview the exclusion").click()
    page.get_by_label("Reason").fill("Random answers in under three seconds")
    page.get_by_role("button", name=f"Exclude {CARELESS}").click()
    expect(page.get_by_role("button", name="Undo the exclusion")).to_be_visible()

    visit("Adjudication")
    page.get_by_role("link", name="Start with the worst").click()
    ready, handled = page.locator("#hearing:not([aria-busy])"), []
    for keys in (["2", "Shift+Digit4"], ["Shift+D", "Shift+Digit5"]):
        handled.append(ready.get_attribute("data-item"))
        for key in keys:
            page.keyboard.press(key)
        with page.expect_navigation():
            page.get_by_role("button", name="Save and go on").click()
    decided, kept = handled

    labels = export("labels")
    assert {label["annotator"] for label in labels if label["excluded"]} == {CARELESS}
    assert {label["annotator"] for label in labels} >= set(MINORITY)
    final = {line["item_id"]: line for line in export("final") if line["scheme"] == "offensive"}
    assert (final[decided]["value"], final[decided]["source"]) == ("Rude", "adjudicated")
    theirs = [label for label in labels if (label["item_id"], label["scheme"]) == (kept, "offensive")]
    counted = [label["value"] for label in theirs if label["annotator"] != CARELESS]
    shares = {label: counted.count(label) / len(counted) for label in ("Fine", "Rude", "Offensive")}
    assert (final[kept]["distribution"], final[kept]["outcome"]) == (pytest.approx(shares), "distribution")

    expect(enter(new_page(), demo.url, "Visitor").get_by_text("How does this message come across?")).to_be_visible()
    demo.process.send_signal(signal.SIGINT)
    eventually(lambda: demo.process.poll() is not None)
    assert "Traceback" not in demo.output
    assert list(tmp_path.iterdir()) == []  # the study is deleted, and the real database was never opened


def test_the_demo_overwrites_no_study(tmp_path, capfd, monkeypatch):
    monkeypatch.setenv("DISSENSUS_DATABASE_URL", "")  # so that what the command unsets is put back
    (tmp_path / "config.yaml").write_text("mine")
    result = run(capfd, "demo", "--dir", tmp_path)
    assert result.code == 1
    assert "Choose another folder" in result.err
    assert (tmp_path / "config.yaml").read_text() == "mine"
