import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from support.adjudication import decide, hearing
from support.pages import PHONE
from support.studies import RADIO, SOFT

ADJUDICATION = {"enabled": True}


@pytest.fixture
def split(server):
    """Two items on which Ana and Bo differ in both schemes."""
    items = [{"id": "a/1 <b>&", "text": "<i>First</i>"}, {"id": "2", "text": "Second"}]
    study = server(items, "--no-worker", annotation_schemes=[RADIO, SOFT], adjudication=ADJUDICATION)
    study.annotator("Ana").finish(ok="yes", mix={"Joy": 100})
    study.annotator("Bo").finish(ok="no", mix={"Joy": 20, "Fear": 80})
    return study


def showing(page, text):
    expect(page.locator("#hearing:not([aria-busy]) .item")).to_contain_text(text)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_an_adjudicator_works_by_keyboard_and_never_overwrites_unseen(split, new_page):
    page = new_page()
    page.goto(split.admin_link)
    page.goto(f"{split.url}/adjudicate")
    press(page, "Enter")
    showing(page, "<i>First</i>")
    expect(page.locator(".ruling input:checked")).to_have_count(0)
    shown = page.locator(".answered input:checked")
    assert shown.evaluate_all("inputs => inputs.map(input => input.value)") == ["no", "yes"]
    expect(shown.first).to_be_disabled()

    press(page, "2", "Shift+Digit1", "Shift+H", "Enter", "Shift+D", "Shift+L", "Enter")
    expect(page.get_by_text("Give a reason")).to_be_visible()
    press(page, "Shift+R")
    page.keyboard.type("Both Hold 1")
    press(page, "Enter")
    showing(page, "Second")
    made = {name: each["decision"] for name, each in hearing(split.admin, "a/1 <b>&")["schemes"].items()}
    assert [made["ok"][part] for part in ("value", "causes", "confidence")] == ["no", ["ambiguous_text"], "high"]
    assert [made["mix"][part] for part in ("outcome", "reason", "causes")] == ["distribution", "Both Hold 1", []]

    decide(split.admin, "2", value="no", reason="A colleague was here.", confidence="low").raise_for_status()
    press(page, "1", "Shift+Digit3", "Shift+M", "Enter", "Enter")
    expect(page.get_by_role("alert")).to_contain_text("Nothing was saved")
    assert hearing(split.admin, "2")["schemes"]["ok"]["decision"]["value"] == "no"
    page.get_by_role("button", name="Show what changed").click()
    expect(page.get_by_text("A colleague was here.")).to_be_visible()
    expect(page.locator(".own input:checked")).to_have_value("yes")
    page.get_by_role("button", name="Save and go on").click()
    expect(page.get_by_text("1 item waits")).to_be_visible()
    assert hearing(split.admin, "2")["schemes"]["ok"]["decision"]["value"] == "yes"


def test_the_pages_are_accessible_and_fit_a_phone(split, new_page):
    decide(split.admin, "2", value="no", confidence="low").raise_for_status()
    split.annotator("Cy").finish(ok="no")
    page = new_page(**PHONE)
    page.goto(split.admin_link)
    for path in ("/adjudicate", "/adjudicate?item=2"):
        page.goto(split.url + path)
        expect(page.locator("[aria-busy]")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            results = Axe().run(page)
            assert results.violations_count == 0, results.generate_report()
