"""The annotator's page, in Chromium against a real server."""

import csv
import json

import pytest
from playwright.sync_api import expect

from support.pages import PHONE, enter, question, ready
from support.servers import Server
from support.studies import LIKERT, MULTISELECT, RADIO, SOFT, TEXT, Project

FIVE = [RADIO, SOFT, LIKERT, MULTISELECT, TEXT]
NO_POINTS = dict.fromkeys(SOFT["labels"], 0)


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    files = Project(tmp_path_factory.mktemp("five"), 3, annotation_schemes=FIVE, annotation_instructions="Be **you**.")
    started = Server("start", files.path, "--no-worker", project=files)
    yield started
    started.kill()


@pytest.fixture
def page(new_page, running, request):
    return enter(new_page(), running.url, request.node.name)


@pytest.fixture
def stored(running, request):
    """This test's annotator's answers to an item."""

    def answers(item="i1"):
        return {
            scheme: value
            for (key, who, scheme), value in running.labels().items()
            if (key, who) == (item, request.node.name)
        }

    return answers


def points(page):
    return [box.input_value() for box in question(page, "mix").get_by_role("spinbutton").all()]


def box(page, label):
    return page.get_by_role("spinbutton", name=label)


def submit(page, then="Text 2"):
    page.keyboard.press("Enter")
    ready(page, then)


def test_three_annotators_label_all_five_types_and_the_export_holds_exactly_that(server, new_page):
    mace = {"enabled": True, "min_annotations_per_item": 3}
    running = server(5, annotation_schemes=FIVE, require_password=True, num_annotators_per_item=3, mace=mace)
    entered = {}
    for number, name in enumerate(("Ana", "Bo", "Chen")):
        page = new_page()
        page.goto(running.url)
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

    fitted, agreed = (running.run_job(kind)["result"]["schemes"] for kind in ("mace", "agreement"))
    assert [item["mace_label"] for item in fitted["mix"]["items"]] == ["Sadness", "Anger", "Joy", "Sadness", "Anger"]
    assert agreed["ok"]["agreement"]["raw_agreement"]["value"] == pytest.approx(13 / 15)  # two of 15 pairs differ
    assert agreed["mix"]["agreement"]["krippendorff_alpha"]["value"] > 0.99

    admin = new_page()
    admin.goto(running.admin_link)
    with admin.expect_download() as download:
        admin.locator("a[href$='labels.csv']").first.click()
    with download.value.path().open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    typed = {"ok": str, "note": str}
    assert len(rows) == len(entered)
    assert {
        (r["item_id"], r["annotator"], r["scheme"]): typed.get(r["scheme"], json.loads)(r["value"]) for r in rows
    } == entered


def test_points_stay_as_entered_and_a_wrong_sum_is_explained(page, stored):
    assert points(page) == [""] * 5
    page.get_by_role("slider", name="Joy").fill("50")
    box(page, "Sadness").fill("30")
    expect(question(page, "mix")).to_contain_text("20 points left")
    page.keyboard.press("Enter")
    expect(question(page, "mix")).to_contain_text("The points add up to 80")
    box(page, "Anger").fill("20")
    assert points(page) == ["50", "30", "20", "", ""]
    expect(page.get_by_role("img", name="Your distribution, Joy 50%, Sadness 30%, Anger 20%")).to_be_visible()
    submit(page)
    assert stored() == {"mix": NO_POINTS | {"Joy": 50, "Sadness": 30, "Anger": 20}}


def test_scale_reaches_the_total_and_clear_leaves_no_answer(page, stored):
    for label, share in {"Joy": "80", "Anger": "40", "Fear": "1"}.items():
        box(page, label).fill(share)
    expect(question(page, "mix")).to_contain_text("21 points too many")
    page.get_by_role("button", name="Scale to 100").click()
    assert points(page) == ["66", "", "33", "1", ""]  # 66.1, 33.1 and 0.8
    question(page, "mix").get_by_role("button", name="Clear", exact=True).click()
    page.keyboard.press("Escape")
    page.keyboard.press("1")
    submit(page)
    assert stored() == {"ok": "yes"}


def test_a_whole_item_is_answered_by_keyboard_with_no_page_load(page, stored):
    page.evaluate("window.unreloaded = true")
    page.keyboard.type("2q70edx")
    submit(page)
    assert stored() == {"ok": "no", "mix": NO_POINTS | {"Joy": 70, "Anger": 30}, "strength": 3, "devices": ["insult"]}
    assert page.evaluate("window.unreloaded")
    expect(page.locator("#tally")).to_have_text("1 of 3")


def test_keys_do_nothing_while_typing_or_composing(page, stored):
    note = page.get_by_role("textbox")
    note.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    page.locator("body").dispatch_event("keydown", {"key": "1", "isComposing": True})
    note.press_sequentially("1q")
    submit(page)
    assert stored() == {"note": "1q"}


def test_the_number_pad_and_other_layouts_choose_too(page):
    yes = page.get_by_role("radio", name="yes")
    for event in ({"key": "1", "code": "Numpad1"}, {"key": "1", "code": "Digit1"}, {"key": "&", "code": "Digit1"}):
        page.keyboard.press("2")
        expect(yes).not_to_be_checked()
        page.locator("body").dispatch_event("keydown", event)
        expect(yes).to_be_checked()


def test_going_back_shows_the_answer_and_leaving_saves_an_edit(page, stored):
    page.get_by_role("radio", name="yes").check()
    submit(page)
    page.keyboard.type("q")
    page.get_by_role("button", name="Back").click()
    expect(ready(page, "Text 1").get_by_role("radio", name="yes")).to_be_checked()
    page.keyboard.press("2")
    page.keyboard.press("ArrowRight")
    assert points(ready(page, "Text 2"))[0] == "100"
    page.get_by_role("button", name="Skip").click()
    ready(page, "Text 3")
    assert (stored("i1"), stored("i2")) == ({"ok": "no"}, {})


def test_a_double_click_passes_one_step_only(page):
    page.get_by_role("button", name="Skip").dblclick(delay=150)
    ready(page, "Text 2")
    page.reload()
    ready(page, "Text 2")


def test_a_draft_survives_a_reload(page, stored):
    page.keyboard.type("1q40")
    page.reload()
    assert points(ready(page, "Text 1"))[0] == "40"
    expect(page.get_by_role("radio", name="yes")).to_be_checked()
    assert stored() == {}


def test_a_lost_reply_is_retried_and_stored_once(page, running, request):
    def lose_reply(route):
        route.fetch()
        route.abort()

    page.route("**/api/submit", lose_reply)
    page.keyboard.type("1\n")
    expect(page.get_by_role("alert")).to_contain_text("Cannot reach the server")
    expect(page.locator(".item")).to_contain_text("Text 1")
    page.unroute_all(behavior="wait")
    ready(page, "Text 2")
    assert sum(row["annotator"] == request.node.name for row in running.export("history")) == 1


def test_input_survives_a_lapsed_login_and_lease(page, running, stored, request):
    page.keyboard.type("2q")
    page.request.post(f"{running.url}/api/logout")  # ends the session and the lease behind the page's back
    page.keyboard.press("Enter")
    page.get_by_label("Name").fill(request.node.name)
    page.keyboard.press("Enter")
    ready(page, "Text 2")
    assert stored() == {"ok": "no", "mix": NO_POINTS | {"Joy": 100}}


def test_an_answer_given_while_the_server_is_down_arrives_after_its_restart(page, running, stored):
    running.kill()
    page.keyboard.type("2\n")
    expect(page.get_by_role("alert")).to_contain_text("Your answer is kept")
    running.start()
    ready(page, "Text 2")
    assert stored() == {"ok": "no"}


def test_an_answer_from_another_tab_is_not_replaced_unseen(page, running, stored, request):
    running.annotator(request.node.name).answer(ok="yes")
    page.keyboard.type("2\n")
    expect(page.get_by_role("alert")).to_contain_text("somewhere else")
    assert stored() == {"ok": "yes"}
    submit(ready(page))
    assert stored() == {"ok": "no"}


def test_a_tab_left_open_does_not_answer_as_the_next_person(page, running):
    page.request.post(f"{running.url}/api/login", data={"username": "next person"})
    page.request.get(f"{running.url}/api/next")
    page.keyboard.type("1\n")
    expect(page.locator(".account")).to_contain_text("next person")
    assert "next person" not in {who for _, who, _ in running.labels()}


def test_points_can_be_given_by_touch_on_a_phone(new_page, running, stored, request):
    page = enter(new_page(**PHONE), running.url, request.node.name)
    page.get_by_role("slider", name="Joy").tap()
    page.get_by_role("button", name="Give the rest to Fear").tap()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.get_by_role("button", name="Submit").tap()
    ready(page, "Text 2")
    assert stored()["mix"]["Joy"] == pytest.approx(50, abs=3)


def test_the_floor_counts_for_labels_left_empty_and_the_page_speaks_the_studys_language(server, new_page):
    floored = SOFT | {"labels": ["a", "b", "c"], "total": 10, "min_per_label": 2}
    running = server(
        1,
        "--no-worker",
        annotation_schemes=[floored],
        language="ja",
        ui_language={"start_button": "Start", "username_label": "Name"},
    )
    page = enter(new_page(), running.url, "A")
    page.keyboard.type("1w")
    page.get_by_role("button", name="送信").click()
    ready(page, "完了しました")
    assert running.labels() == {("i1", "A", "mix"): {"a": 2, "b": 6, "c": 2}}
