"""What was entered is saved, or the person is told that it is not, however they stray from the straight path."""

import pytest
from playwright.sync_api import expect

from dissensus.study.review.rounds import open_round
from support.pages import PHONE, answers_of, enter, hurry, press, ready, submit
from support.schemes import scheme
from support.studies import RADIO, TEXT

TOO_SOON_MS = 300


@pytest.fixture(scope="module")
def study(online):
    return online()


def choose(page, label):
    page.get_by_role("radio", name=label).check()


def go(page, button, text):
    page.get_by_role("button", name=button).click()
    return ready(page, text)


def item_of(page, study, item_id):
    return page.request.get(f"{study.url}/api/item?item_id={item_id}").json()


def test_a_skipped_item_can_be_flagged_answered_and_withdrawn(study, new_page):
    page = enter(new_page(), study.url, "ana")
    go(go(page, "Skip", "Text 2"), "Back", "Text 1").keyboard.type("?Irony")
    go(page, "Next", "Text 2")
    assert item_of(page, study, "i1")["guideline_gap"] == "Irony"
    choose(go(page, "Back", "Text 1"), "Yes")
    go(page, "Next", "Text 2")
    assert answers_of(study, "ana") == {("i1", "ok"): "yes"}

    press(go(page, "Back", "Text 1"), "2", "1")  # a change that is taken back leaves nothing to return to
    page.reload()
    go(go(ready(page, "Text 2"), "Back", "Text 1"), "Withdraw answer", "Text 2")
    expect(page.locator("#saved")).to_have_text("Answer withdrawn")
    assert answers_of(study, "ana") == {}


def test_drafts_keep_their_flag_and_never_replace_an_answer_unasked(study, new_page):
    page = new_page()
    page.clock.install()
    enter(page, study.url, "bo").keyboard.type("2\n")
    ready(page, "Text 2").keyboard.type("?Odd")
    choose(go(page, "Back", "Text 1"), "Yes")
    page.clock.fast_forward(2000)
    expect(page.locator("#saved")).to_have_text("Draft saved")

    other = enter(new_page(), study.url, "bo")
    expect(other.get_by_role("textbox")).to_have_value("Odd")
    expect(go(other, "Back", "Text 1").get_by_role("alert")).to_contain_text("never submitted")
    go(other, "Next", "Text 2")
    choose(page, "No")
    go(page, "Next", "Text 2")
    expect(go(other, "Back", "Text 1").get_by_role("radio", name="No")).to_be_checked()
    assert answers_of(study, "bo") == {("i1", "ok"): "no"}

    study.annotator("bo").answer()
    choose(page, "No")
    page.clock.fast_forward(2000)
    expect(page.get_by_role("alert")).to_contain_text("somewhere else")
    page.request.post(f"{study.url}/api/logout")
    choose(page, "Yes")
    page.clock.fast_forward(2000)
    expect(page.get_by_role("alert")).to_contain_text("Your login has ended")


def test_a_reload_brings_back_this_browsers_edit_although_another_drafts_at_that_moment(study, new_page):
    page, other = enter(new_page(routed=True), study.url, "eve"), study.annotator("eve")
    page.route("**/api/draft", lambda route: route.abort())
    page.keyboard.type("1\n")
    choose(go(ready(page, "Text 2"), "Back", "Text 1"), "No")
    page.goto("about:blank")

    def overtake(route):
        reply = route.fetch()
        other.http.post("/api/draft", json={"item_id": "i1", "revision": 1, "answers": {}}).raise_for_status()
        route.fulfill(response=reply)

    page.route("**/api/draft", overtake)
    page.goto(study.url)
    go(ready(page, "Text 1"), "Next", "Text 2")
    assert answers_of(study, "eve") == {("i1", "ok"): "no"}


def test_an_answer_that_was_never_delivered_does_not_replace_a_later_one(study, new_page):
    page = enter(new_page(routed=True, **PHONE), study.url, "cy")
    page.route("**/api/submit", lambda route: route.abort())
    page.keyboard.type("2\n")
    expect(page.get_by_role("alert")).to_contain_text("Cannot reach the server")
    page.goto("about:blank")
    page.unroute("**/api/submit")
    study.annotator("cy").answer(ok="yes")
    page.goto(study.url)
    expect(ready(page, "Text 1").get_by_role("alert")).to_contain_text("somewhere else")
    expect(page.get_by_role("radio", name="No")).to_be_checked()
    assert page.get_by_role("alert").bounding_box()["y"] > page.locator(".actions").bounding_box()["y"]
    go(page, "Next", "Text 2")
    assert answers_of(study, "cy") == {("i1", "ok"): "yes"}


def test_a_change_is_saved_during_a_slow_submit_and_before_logging_out(study, new_page):
    page, slow = enter(new_page(routed=True), study.url, "di"), []
    page.route("**/api/submit", lambda route: route.continue_() if slow else slow.append(route))
    with page.expect_request("**/api/submit"):
        page.keyboard.type("1\n")
    choose(page, "No")
    slow[0].continue_()
    ready(page, "Text 2")
    assert answers_of(study, "di") == {("i1", "ok"): "no"}

    choose(go(page, "Back", "Text 1"), "Yes")
    page.get_by_role("button", name="Log out").click()
    expect(page.get_by_label("Name")).to_be_visible()
    assert answers_of(study, "di") == {("i1", "ok"): "yes"}


@pytest.mark.both_browsers
def test_keys_during_a_slow_submit_neither_spoil_an_answer_nor_vanish_unreported(online, new_page):
    study = online(annotation_schemes=[RADIO, scheme("number", "n")], annotation_instructions="Count.")
    page, slow = hurry(enter(new_page(routed=True), study.url, "ana")), []
    page.route("**/api/submit", lambda route: route.continue_() if slow else slow.append(route))
    page.get_by_role("spinbutton").click()
    with page.expect_request("**/api/submit"):
        page.keyboard.type("12\n")
    page.keyboard.type("2")
    expect(page.get_by_role("alert")).to_contain_text("did nothing")
    slow[0].continue_()
    expect(ready(page, "Text 2").get_by_role("alert")).to_contain_text("did nothing")

    page.get_by_text("Instructions", exact=True).click()
    page.keyboard.type("1\n")  # no haste makes an Enter a double one, once something has been entered
    expect(ready(page, "Text 3").locator("#notice")).to_be_hidden()

    slow.clear()
    with page.expect_request("**/api/submit"):
        page.keyboard.type("1\n")
    page.get_by_role("spinbutton").click()
    page.keyboard.type("3")
    slow[0].continue_()
    expect(ready(page, "Text 3").get_by_role("alert")).to_contain_text("still typing")
    page.keyboard.type("4\n")
    ready(page, "All done")
    assert answers_of(study, "ana") == {("i1", "n"): 12, ("i2", "ok"): "yes", ("i3", "ok"): "yes", ("i3", "n"): 34}


def test_a_double_click_or_enter_passes_one_step_and_the_instructions_page_can_be_read_again(online, new_page):
    triage = {"annotation_type": "triage", "name": "keep", "description": "Keep it?"}
    welcome = {"name": "welcome", "type": "instructions", "title": "Welcome", "content": "Hello."}
    survey = {"name": "poststudy", "annotation_schemes": [TEXT]}
    phases = [{"name": "instructions", "content": "Mind the **irony**."}, {"name": "annotation"}, survey]
    study = online(2, annotation_schemes=[triage], phases=[welcome, *phases])
    page = hurry(enter(new_page(), study.url, "ana"))
    press(page, "Enter")
    press(ready(page, "Mind the irony."), "Enter")
    submit(ready(page, "Mind the irony."), "Continue")
    page.reload()
    ready(page).get_by_text("Read the instructions page again").click()
    expect(page.get_by_text("Mind the irony.")).to_be_visible()

    page.get_by_role("radio").first.hover()
    for clicks in (1, 2):
        page.mouse.down(click_count=clicks)
        page.mouse.up(click_count=clicks)
        ready(page, "Text 2")
    expect(page.locator("#step :checked")).to_have_count(0)
    page.wait_for_timeout(TOO_SOON_MS)  # a third click that comes later is someone at work
    page.mouse.down(click_count=3)
    page.mouse.up(click_count=3)
    ready(page, "Anything else?")
    other = enter(new_page(), study.url, "ana")
    page.wait_for_timeout(TOO_SOON_MS)
    press(page, "Enter")
    expect(page.get_by_role("alert")).to_contain_text("answered nothing")
    page.get_by_role("textbox").fill("Thanks")
    submit(page, "Continue")
    other.get_by_role("textbox").fill("Second thoughts")
    expect(go(other, "Continue", "All done").get_by_role("alert")).to_contain_text("only the first answers count")
    assert [row["value"] for row in study.export("surveys")] == ["Thanks"]


def test_an_entry_for_a_closed_round_stays_on_screen_with_a_warning(online, new_page):
    study = online()
    page = enter(new_page(), study.url, "ana")
    page.keyboard.type("1\n")
    choose(go(ready(page, "Text 2"), "Back", "Text 1"), "No")
    open_round(study.study, "admin", ["i3"])
    page.get_by_role("button", name="Submit").click()
    for _ in range(2):
        expect(page.get_by_role("alert")).to_contain_text("has closed")
        expect(ready(page, "Text 1").get_by_role("radio", name="No")).to_be_checked()
        page.reload()
    go(ready(page), "Next", "Text 3")
    assert answers_of(study, "ana") == {("i1", "ok"): "yes"}
