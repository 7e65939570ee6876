from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from support.adjudication import ON, PASSWORD, decide, exclude, fill, item_view, judge, votes
from support.listening import listening
from support.pages import press
from support.schemes import EXAMPLES, ITEM
from support.studies import RADIO, SOFT
from support.workbench import log_in

SHOWN_AS_IF_BLANK = """() => {
  const looks = (form) => JSON.stringify([
    form.textContent,
    [...form.querySelectorAll("input, select, textarea")].map((input) => [input.value, input.checked]),
  ]);
  return [...document.querySelectorAll(".matter:has(.answered)")]
    .filter((matter) => looks(matter.querySelector(".answered")) === looks(matter.querySelector(".own")))
    .map((matter) => matter.dataset.name);
}"""


@pytest.fixture
def open_as_admin(new_page):
    with ExitStack() as stack:
        yield lambda study, path: log_in(new_page(), stack.enter_context(listening(study)), path)


def showing(page, text):
    expect(page.locator("#hearing:not([aria-busy]) .item")).to_contain_text(text)


def test_an_adjudicator_works_by_keyboard_and_never_overwrites_unseen(site, open_as_admin):
    items = [{"id": "a/1 <b>&", "text": "<i>First</i>"}, {"id": "2", "text": "Second"}]
    split = site(items, annotation_schemes=[RADIO, SOFT], adjudication={"enabled": True})
    split.annotator("Ana").finish(ok="yes", mix={"Joy": 100})
    split.annotator("Bo").finish(ok="no", mix={"Joy": 20, "Fear": 80})
    page = open_as_admin(split, "/adjudicate")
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
    made = {name: each["decision"] for name, each in item_view(split.admin, "a/1 <b>&")["schemes"].items()}
    assert [made["ok"][part] for part in ("value", "causes", "confidence")] == ["no", ["ambiguous_text"], "high"]
    assert [made["mix"][part] for part in ("outcome", "reason", "causes")] == ["distribution", "Both Hold 1", []]

    decide(split.admin, "2", value="no", reason="A colleague was here.", confidence="low").raise_for_status()
    press(page, "1", "Shift+Digit3", "Shift+M", "Enter", "Enter")
    expect(page.get_by_role("alert")).to_contain_text("but your changes since were not")
    assert item_view(split.admin, "2")["schemes"]["ok"]["decision"]["value"] == "no"
    page.get_by_role("button", name="Show what changed").click()
    expect(page.get_by_text("A colleague was here.")).to_be_visible()
    expect(page.get_by_role("alert")).to_contain_text("admin decided on “No”.")
    page.get_by_role("button", name="Put my draft back").click()
    expect(page.locator(".own input:checked")).to_have_value("yes")
    page.get_by_role("button", name="Save and go on").click()
    expect(page.get_by_text("1 item waits")).to_be_visible()
    assert item_view(split.admin, "2")["schemes"]["ok"]["decision"]["value"] == "yes"


def test_a_draft_belongs_to_one_person_and_to_what_they_saw(site, new_page):
    study = fill(site(2, adjudication=ON | {"adjudicator_users": ["Jo", "Kim"]}), ok=votes("ynn", "yn"))
    kim, _ = judge(study, "Kim"), judge(study, "Jo")
    page = new_page(routed=True)
    entered, alert = page.locator(".ruling input:checked"), page.get_by_role("alert")

    def become(name):
        assert page.request.post(f"{url}/api/login", data={"username": name, "password": PASSWORD}).ok

    def visit(number):
        page.goto(f"{url}/adjudicate?item=i{number}")
        showing(page, f"Text {number}")

    def decisions(key):
        made = study.admin.get("/admin/api/review/item", params={"id": key}).json()["decisions"]
        return [(each["adjudicator"], each["value"]) for each in made]

    def lose_the_reply():
        page.route("**/api/submit", lambda route: (route.fetch(), route.abort()), times=1)
        press(page, "Enter")
        expect(alert).to_contain_text("No reply came")

    with listening(study) as url:
        become("Jo")
        visit(1)
        press(page, "1", "Shift+Digit1")
        visit(1)
        expect(entered).to_have_count(3)

        # Abandoned, and overtaken by a colleague.
        exclude(study, "C")
        decide(kim, "i1", value="no").raise_for_status()
        for _ in range(2):
            visit(1)
            expect(alert.locator("li")).to_have_text(["Kim decided on “No”.", "The count of “No” went from 2 to 1."])
        press(page, "Enter")
        expect(page.locator("#notice")).to_contain_text("Choose an outcome")
        assert decisions("i1") == [("Kim", "no")]

        # Someone else logs in, while the page is open.
        visit(2)
        press(page, "1", "Shift+Digit1")
        become("Kim")
        press(page, "Enter")
        expect(alert).to_contain_text("The login that opened this page has ended")
        visit(2)
        expect(entered).to_have_count(0)
        assert decisions("i2") == []

        become("Jo")
        visit(2)
        lose_the_reply()
        visit(2)
        expect(page.get_by_text("Jo decided on this value")).to_be_visible()
        expect(entered.or_(alert)).to_have_count(0)
        press(page, "2", "Shift+Digit1")
        lose_the_reply()
        press(page, "Enter")
        expect(page.get_by_text("Nothing waits")).to_be_visible()
        assert decisions("i2") == [("Jo", "no"), ("Jo", "yes")]

        visit(1)
        expect(alert).to_be_visible()
        page.get_by_role("button", name="Log out").click()
        page.wait_for_url("**/admin/login")
        assert page.evaluate("sessionStorage.length") == 0

        # Two people who share the admin key, of whom the first does not log out.
        for _ in range(2):
            log_in(page, url, "/adjudicate?item=i2")
            showing(page, "Text 2")
            expect(entered).to_have_count(0)
            press(page, "1")
            expect(entered).to_have_count(2)


def test_every_type_shows_its_answers_and_takes_a_decision(site, open_as_admin):
    examples = [example for example in EXAMPLES if example.value is not None]
    answers = {example.name: example.value for example in examples}
    schemes = [example.scheme | {"aggregation": "majority"} for example in examples]
    study = site([ITEM], annotation_schemes=schemes, adjudication={"require_confidence": False})
    fill(study, **{name: [[value, value]] for name, value in answers.items()})
    page = open_as_admin(study, "/adjudicate")
    # A draft is how every widget can be filled alike. It is read back from the widgets when it is saved.
    shown = item_view(study.admin, "i1")["schemes"]
    drafts = [
        [name, {"ruling": {"outcome": "value", "value": value, "reason": "So."}, "basis": shown[name]}]
        for name, value in answers.items()
    ]
    page.goto(f"{page.url}?item=i1")
    showing(page, ITEM["text"])
    expect(page.locator(".answered")).to_have_count(len(answers))
    assert page.evaluate(SHOWN_AS_IF_BLANK) == []

    key = f'adjudicate  ["{page.locator("#hearing").get_attribute("data-drafter")}","i1"]'
    page.go_back()
    page.evaluate("([key, all]) => sessionStorage.setItem(key, JSON.stringify(all))", [key, drafts])
    page.goto(f"{page.url}?item=i1")
    showing(page, ITEM["text"])
    page.get_by_role("button", name="Save and go on").click()
    expect(page.get_by_role("link", name="Decided (1)")).to_be_visible()
    decided = {
        name: item["decision"]["value"]
        for name, item in item_view(study.admin, "i1")["schemes"].items()
        if item["decision"]
    }
    assert decided == answers
