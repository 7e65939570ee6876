"""From a lead's workbook to a closed, paid study and its export, with simulated workers."""

import csv
import re
from contextlib import closing

import openpyxl
import pytest
import yaml
from playwright.sync_api import expect

from dissensus.formats.items import made_id
from support.commands import invoke
from support.crowd_workers import PROLIFIC
from support.listening import listening
from support.pages import ready, submit
from support.studies import ADMIN_KEY, Site

pytestmark = pytest.mark.tour

REVIEWS = {"The soup was cold": "bad", "We liked the view": "good"}


class Initialised:
    """What `init` wrote for a workbook, with the lines that make it a paid study. A `Site` serves it."""

    def __init__(self, folder):
        book = openpyxl.Workbook()
        for row in [("Review", "Sentiment"), *REVIEWS.items()]:
            book.active.append(row)
        book.save(folder / "reviews.xlsx")
        assert "Items: 2." in invoke("init", folder / "reviews.xlsx").stdout
        self.path = folder / "config.yaml"
        added = yaml.safe_dump({"crowdsourcing": PROLIFIC, "admin_api_key": ADMIN_KEY})
        self.path.write_text(self.path.read_text() + added)

    def edit(self, items):
        assert items is None


def arrive(page, url, name):
    page.goto(f"{url}/?PROLIFIC_PID={name}&STUDY_ID=A&SESSION_ID=s-{name}")
    return page


def choose(page):
    shown = ready(page).locator("#step").inner_text()
    (label,) = (label for text, label in REVIEWS.items() if text in shown)
    page.get_by_role("radio", name=label).check()
    return page


def click(page, *buttons):
    for name in buttons:
        page.get_by_role("button", name=name).click()


def downloaded(control):
    with control.page.expect_download() as download:
        control.click()
    return download.value.path().read_text(encoding="utf-8-sig")


def pay(lead, preview):
    click(lead, preview, "Make the list")
    expect(lead.get_by_role("button", name="I have pasted it")).to_be_visible()
    lead.go_back()
    expect(lead.get_by_role("button", name="Make the list")).to_have_count(0)
    lead.go_forward()
    lines = downloaded(lead.get_by_role("button", name="Download"))
    click(lead, "I have pasted it")
    expect(lead.get_by_role("button", name="I have pasted it")).to_have_count(0)
    return lines.split()


def test_a_workbook_becomes_a_closed_and_paid_study_with_its_export(tmp_path, new_page):
    with closing(Site(Initialised(tmp_path))) as study, listening(study) as url:
        lead, whole, halfway = new_page(), new_page(), new_page()
        lead.request.post(f"{url}/admin/login", form={"key": ADMIN_KEY})
        submit(choose(arrive(halfway, url, "halfway")))

        lead.goto(f"{url}/admin/study")
        click(lead, "Pause the study")
        expect(lead.locator("#state")).to_contain_text("The study is paused")
        ready(arrive(whole, url, "whole"), "The study is paused")
        click(lead, "Reopen the study")
        expect(lead.locator("#state")).to_contain_text("The study is open")
        whole.reload()
        submit(choose(whole))
        study.wait(hours=0.1)
        submit(choose(whole))
        ready(whole, "GOOD")

        lead.get_by_text("Close the study…").click()
        click(lead, "Close the study")
        expect(lead.locator("#state")).to_contain_text("The study is closed")
        click(choose(halfway), "Submit")
        ready(halfway, "GOOD")

        lead.get_by_role("link", name="Pay", exact=True).click()
        lead.get_by_label("Reward for a submission").fill("0.50")
        click(lead, "Show the hourly rate")
        expect(lead.locator(".lede")).to_contain_text(re.compile(r"pays (4\.\d\d|5\.00) an hour"))
        expect(lead.locator(".lede")).to_contain_text("Approve 2 of 2 submissions")
        assert pay(lead, "Preview the approvals") == ["s-halfway", "s-whole"]
        lead.get_by_label("Bonus for each").fill("0.10")
        assert pay(lead, "Preview the bonuses") == ["halfway,0.10", "whole,0.10"]

        lead.get_by_role("link", name="Exports", exact=True).click()
        export = downloaded(lead.get_by_role("link", name="labels as CSV", exact=True))
        rows = list(csv.DictReader(export.splitlines()))
        assert sorted(row["annotator"] for row in rows) == ["halfway", "whole", "whole"]
        assert {(row["item_id"], row["value"]) for row in rows} == {
            (made_id([text]), label) for text, label in REVIEWS.items()
        }
