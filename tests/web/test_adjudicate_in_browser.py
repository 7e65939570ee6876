import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from support.adjudication import decide, fill, finals, hearing
from support.pages import PHONE
from support.schemes import EXAMPLES, ITEM
from support.studies import RADIO, SOFT

ADJUDICATION = {"enabled": True}

LOOKS = """form => [
    form.textContent,
    [...form.querySelectorAll("input, select, textarea")].map(input => [input.value, input.checked]),
]"""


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


def check_access(page):
    """At a phone's width, in light and dark."""
    page.set_viewport_size(PHONE["viewport"])
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        results = Axe().run(page)
        assert results.violations_count == 0, results.generate_report()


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
    check_access(page)
    page.get_by_role("button", name="Save and go on").click()
    expect(page.get_by_text("1 item waits")).to_be_visible()
    check_access(page)
    assert hearing(split.admin, "2")["schemes"]["ok"]["decision"]["value"] == "yes"


def test_every_type_shows_its_answers_and_takes_a_decision(site, server, new_page):
    examples = [example for example in EXAMPLES if example.value is not None]
    answers = {example.name: example.value for example in examples}
    schemes = [example.scheme | {"aggregation": "majority"} for example in examples]
    study = site([ITEM], annotation_schemes=schemes, adjudication={"require_confidence": False})
    fill(study, **{name: [[value, value]] for name, value in answers.items()})
    served = server(study.project, "--no-worker")
    page = new_page()
    page.goto(served.admin_link)
    page.goto(f"{served.url}/adjudicate?item=i1")
    showing(page, ITEM["text"])
    for name in answers:
        shown, blank = (page.locator(f'.matter[data-name="{name}"] {part}') for part in (".answered", ".own"))
        assert shown.evaluate(LOOKS) != blank.evaluate(LOOKS), name

    # A draft is how every widget can be filled alike. It is read back from the widgets when it is saved.
    draft = {name: {"outcome": "value", "value": value, "reason": "So."} for name, value in answers.items()}
    page.goto(f"{served.url}/adjudicate")
    page.evaluate("draft => sessionStorage.setItem('adjudicate  i1', JSON.stringify(draft))", draft)
    page.goto(f"{served.url}/adjudicate?item=i1")
    showing(page, ITEM["text"])
    page.get_by_role("button", name="Save and go on").click()
    expect(page.get_by_role("link", name="Decided (1)")).to_be_visible()
    for name, value in answers.items():
        assert finals(study, name) == [(value, "adjudicated", None)]
