import pytest
from playwright.sync_api import expect

from support.pages import answers_of, enter, question, ready, submit
from support.structured import SPAN
from support.studies import TEXT


@pytest.fixture(scope="module")
def study(online):
    keys = {"skip_reason_required": True, "assignment_strategy": "fixed_order"}
    return online(annotation_schemes=[TEXT], public_url="http://127.0.0.1/étude", **keys)


def test_what_is_refused_for_its_size_stays_on_the_page_to_be_shortened(study, new_page):
    page = enter(new_page(routed=True), f"{study.url}/étude/", "ann")
    note, comment, long = question(page, "note").get_by_role("textbox"), page.locator("#gap-comment"), "word " * 2_001
    note.fill("Mine")
    page.locator("#gap").check()
    comment.fill(long)
    page.get_by_role("button", name="Submit").click()
    for _ in range(2):
        expect(page.get_by_text("has 10,005 characters. Shorten it")).to_be_visible()
        expect(comment).to_have_value(long)
        expect(note).to_have_value("Mine")
        page.reload()
    ready(page)
    comment.fill("Shorter")

    page.route("**/api/submit", lambda route: route.fulfill(status=413, body="<h1>A proxy's page</h1>"), times=1)
    page.get_by_role("button", name="Submit").click()
    expect(page.get_by_text("more than the server takes")).to_be_visible()
    submit(page)
    assert answers_of(study, "ann") == {("i1", "note"): "Mine"}

    offered = []

    def give_reason(dialog):
        offered.append(dialog.default_value)
        dialog.accept(long if len(offered) == 1 else "Short")

    page.on("dialog", give_reason)
    page.get_by_role("button", name="Skip").click()
    expect(page.get_by_text("has 10,005 characters. Shorten it")).to_be_visible()
    page.get_by_role("button", name="Skip").click()
    ready(page, "Text 3")
    assert offered == ["", long]


def test_too_many_overlapping_spans_stay_on_the_page_with_the_refusal_in_view(online, new_page):
    text = "word " * 2_000
    lab = online([{"id": "i1", "text": text}], annotation_schemes=[SPAN])
    ann = lab.annotator("ann")
    spans = [{"start": start, "end": 10_000, "label": "person", "text": text[start:]} for start in range(21)]
    ann.http.post("/api/draft", json={"item_id": ann.next()["item_id"], "answers": {"names": spans}})
    page = enter(new_page(), lab.url, "ann")
    page.get_by_role("button", name="Submit").click()
    expect(question(page, "names").get_by_text("the limit is 200,000")).to_be_in_viewport()
    page.locator(".marks button").last.click()
    submit(page)
    assert answers_of(lab, "ann") == {("i1", "names"): spans[:20]}
