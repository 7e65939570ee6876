"""The annotator's page: its keys, moving between items, and losing nothing."""

import json

import pytest
from playwright.sync_api import expect

from support.pages import answers_of, enter, hurry, press, question, ready, submit
from support.studies import LIKERT, MULTISELECT, RADIO, SOFT, TEXT

FIVE = [RADIO, SOFT, LIKERT, MULTISELECT, TEXT]
NO_POINTS = dict.fromkeys(SOFT["labels"], 0)


@pytest.fixture(scope="module")
def study(online):
    return online(annotation_schemes=FIVE, annotation_instructions="Be **you**.", custom_footer_html="Our lab")


@pytest.fixture
def name(request):
    """Each test is an annotator of its own."""
    return request.node.name


@pytest.fixture
def page(new_page, study, name):
    return enter(new_page(), study.url, name)


def box(page, label):
    return page.get_by_role("spinbutton", name=label)


def test_three_annotators_label_all_five_types_and_the_export_holds_exactly_that(online, new_page):
    mace = {"enabled": True, "min_annotations_per_item": 3}
    study = online(5, annotation_schemes=FIVE, require_password=True, num_annotators_per_item=3, mace=mace)
    entered = {}
    for number, name in enumerate(("Ana", "Bo", "Chen")):
        page = new_page()
        page.goto(study.url)
        page.get_by_label("Name").fill(name)
        page.get_by_label("Password").fill("correct horse")
        page.get_by_role("button", name="Register").click()
        for item in range(1, 6):
            ready(page, f"Text {item}")
            top, label = SOFT["labels"][item % 3], "no" if item % 2 or (number, item) == (2, 2) else "yes"
            page.get_by_role("radio", name=label.title(), exact=True).check()
            box(page, top).fill(str(60 + number))
            page.get_by_role("button", name="Give the rest to Fear").click()
            answers = {"ok": label, "mix": NO_POINTS | {top: 60 + number, "Fear": 40 - number}}
            if item == 1:  # on the other items these three stay untouched
                question(page, "strength").get_by_role("radio").nth(number).check()
                page.get_by_role("checkbox", name="irony" if number else "None of these").check()
                page.get_by_role("textbox").fill(f'<b>{name}</b>, "é😀"')
                answers |= {
                    "strength": number + 1,
                    "devices": ["irony"] if number else [],
                    "note": f'<b>{name}</b>, "é😀"',
                }
            page.get_by_role("button", name="Submit").click()
            entered |= {(f"i{item}", name, scheme): value for scheme, value in answers.items()}
        ready(page, "All done")

    report = study.report()["schemes"]
    assert [item["mace_label"] for item in report["mix"]["items"]] == ["Sadness", "Anger", "Joy", "Sadness", "Anger"]
    assert report["ok"]["agreement"]["raw_agreement"]["value"] == pytest.approx(13 / 15)  # two of 15 pairs differ
    assert report["mix"]["agreement"]["krippendorff_alpha"]["value"] > 0.99
    rows, typed = study.export(format="csv"), {"ok": str, "note": str}
    assert len(rows) == len(entered)
    assert {
        (r["item_id"], r["annotator"], r["scheme"]): typed.get(r["scheme"], json.loads)(r["value"]) for r in rows
    } == entered


@pytest.mark.both_browsers
def test_items_are_answered_flagged_and_skipped_by_keyboard_with_no_page_load(page, study, name):
    page.evaluate("window.unreloaded = true")
    page.keyboard.type("q70e2dx\n")
    expect(ready(page, "Text 2").locator("#tally")).to_be_in_viewport()
    page.keyboard.type("0?Is it ironic?")
    press(page, "Control+Enter")
    press(ready(page, "Text 3"), "Shift+ArrowRight")
    ready(page, "All done")
    assert answers_of(study, name) == {
        ("i1", "ok"): "no",
        ("i1", "mix"): NO_POINTS | {"Joy": 70, "Anger": 30},
        ("i1", "strength"): 3,
        ("i1", "devices"): ["insult"],
        ("i2", "devices"): [],
    }
    assert page.request.get(f"{study.url}/api/item?item_id=i2").json()["guideline_gap"] == "Is it ironic?"
    assert page.evaluate("window.unreloaded")
    expect(page.locator("#tally")).to_contain_text("2 of")


def test_keys_work_on_any_layout_and_do_nothing_while_typing_or_composing(page, study, name):
    yes, note = page.get_by_role("radio", name="yes"), page.get_by_role("textbox")
    for event in ({"key": "1", "code": "Numpad1"}, {"key": "1", "code": "Digit1"}, {"key": "&", "code": "Digit1"}):
        press(page, "2")
        expect(yes).not_to_be_checked()
        page.locator("body").dispatch_event("keydown", event)
        expect(yes).to_be_checked()
    note.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    page.locator("body").dispatch_event("keydown", {"key": "2", "isComposing": True})
    note.press_sequentially("2q?")
    submit(page)
    assert answers_of(study, name) == {("i1", "ok"): "yes", ("i1", "note"): "2q?"}


def test_the_instructions_fold_after_the_first_answer_unless_the_annotator_wants_them(page):
    page.set_viewport_size({"width": 900, "height": 800})  # too narrow for them to stand beside the questions
    instructions = page.get_by_text("Be you.")
    expect(page.get_by_text("Our lab")).to_have_count(1)
    expect(instructions).to_be_visible()
    page.keyboard.type("1\n")
    ready(page, "Text 2")
    expect(instructions).to_be_hidden()
    page.get_by_text("Instructions", exact=True).click()
    page.reload()
    ready(page, "Text 2").keyboard.type("1\n")
    ready(page, "Text 3")
    expect(instructions).to_be_visible()


@pytest.mark.both_browsers
def test_going_back_shows_the_answer_and_leaving_saves_an_edit(page, study, name):
    page.keyboard.type("1\n")
    ready(page, "Text 2").keyboard.type("q")
    page.get_by_role("button", name="Back").click()
    expect(ready(page, "Text 1").get_by_role("radio", name="yes")).to_be_checked()
    press(page, "2", "ArrowRight")
    expect(box(ready(page, "Text 2"), "Joy")).to_have_value("100")
    assert answers_of(study, name) == {("i1", "ok"): "no"}


def test_a_double_click_passes_one_step_only_and_a_draft_survives_a_reload(page, study, name):
    page.get_by_role("button", name="Skip").dblclick(delay=150)
    ready(page, "Text 2").keyboard.type("1q40")
    page.reload()
    expect(box(ready(page, "Text 2"), "Joy")).to_have_value("40")
    expect(page.get_by_role("radio", name="yes")).to_be_checked()
    assert answers_of(study, name) == {}


def test_a_lost_reply_is_retried_and_stored_once(new_page, study, name):
    def lose_reply(route):
        if connected:
            route.continue_()
        else:
            route.fetch()
            route.abort()

    page, connected = enter(new_page(routed=True), study.url, name), False
    page.route("**/api/submit", lose_reply)
    page.keyboard.type("1\n")
    expect(page.get_by_role("alert")).to_contain_text("Cannot reach the server")
    expect(page.locator(".item")).to_contain_text("Text 1")
    connected = True
    ready(page, "Text 2")
    assert sum(row["annotator"] == name for row in study.export("history")) == 1


def test_input_survives_a_lapsed_login_and_lease(page, study, name):
    page.keyboard.type("2q")
    page.request.post(f"{study.url}/api/logout")  # ends the session and the lease behind the page's back
    press(page, "Enter")
    page.get_by_label("Name").fill(name)
    press(page, "Enter")
    ready(page, "Text 2")
    assert answers_of(study, name) == {("i1", "ok"): "no", ("i1", "mix"): NO_POINTS | {"Joy": 100}}


def test_an_answer_from_another_tab_is_not_replaced_unseen(page, study, name):
    study.annotator(name).answer(ok="yes")
    press(hurry(page), "2")
    page.get_by_role("button", name="Submit").press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("somewhere else")
    press(ready(page), "Enter")
    expect(ready(page, "Text 1").get_by_role("alert")).to_contain_text("somewhere else")
    assert answers_of(study, name) == {("i1", "ok"): "yes"}
    submit(ready(page))
    assert answers_of(study, name) == {("i1", "ok"): "no"}


def test_a_tab_left_open_does_not_answer_as_the_next_person(page, study):
    page.request.post(f"{study.url}/api/login", data={"username": "next person"})
    page.request.get(f"{study.url}/api/next")
    page.keyboard.type("1\n")
    expect(page.locator(".account")).to_contain_text("next person")
    assert answers_of(study, "next person") == {}


def test_an_answer_waits_behind_pages_that_were_added_meanwhile_and_a_survey_keeps_its_draft(online, new_page):
    study = online()
    page = enter(new_page(), study.url, "ana")
    survey = {"name": "prestudy", "annotation_schemes": [TEXT]}
    study.restart(phases=[{"name": "consent", "content": "May we?"}, survey, {"name": "annotation"}])
    page.keyboard.type("2\n")
    ready(page, "May we?")
    assert answers_of(study, "ana") == {}
    submit(page, "I agree")
    assert answers_of(study, "ana") == {("i1", "ok"): "no"}

    page.get_by_role("textbox").fill("Half a thought")
    page.reload()
    expect(ready(page).get_by_role("textbox")).to_have_value("Half a thought")
    submit(page, "Continue")
    ready(page, "Text 2")
    assert "Half a thought" not in str(page.context.storage_state())
