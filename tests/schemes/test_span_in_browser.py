from playwright.sync_api import expect

from support.marking import EDGES, drag, press, submit, tap
from support.pages import PHONE, enter, question, ready
from support.structured import SPAN, span

HARD_TEXTS = [
    ("😀 Ana left", "Ana", 2, 5),
    ("\U0001f469\u200d\U0001f692 saw Bo", "Bo", 8, 10),
    ("Hi.\r\nBo ran.", "Bo", 5, 7),
    ("אני גר ב-Paris היום", "Paris", 9, 14),
    ("Zoe\u0308 met Jose\u0301 there", "Jose\u0301", 9, 14),
    ("if a<b and c>d &amp; <i>Bo</i>", "Bo", 24, 26),
]


def items(*texts):
    return [{"id": f"i{number}", "text": text} for number, text in enumerate(texts)]


def test_the_mouse_marks_exact_code_points_and_they_survive_a_reload(server, new_page):
    study = server(items(*(text for text, *_ in HARD_TEXTS)), "--no-worker", annotation_schemes=[SPAN])
    page = enter(new_page(), study.url, "ana")
    for text, words, *_ in HARD_TEXTS:
        ready(page, text[-4:])
        drag(page, words)
        press(page, "1")
        page.reload()
        expect(page.locator(".item mark")).to_have_text(words)
        if "Paris" in text:
            lefts = [page.evaluate(EDGES, word)[0]["left"] for word in ("היום", "Paris", "גר", "אני")]
            assert lefts == sorted(lefts)
        submit(page)
    assert [row["value"] for row in study.export()] == [
        [{"start": start, "end": end, "label": "person", "text": words}] for _, words, start, end in HARD_TEXTS
    ]


def test_the_keyboard_alone_marks_overlaps_and_removes(server, new_page):
    text = "Ana Lima saw New York\nand Rio-based Bo"
    study = server(items(text, "Nobody", "Untouched"), "--no-worker", annotation_schemes=[SPAN])
    page = enter(new_page(), study.url, "ana")
    press(page, "Tab", "ArrowRight", "Shift+ArrowRight", "1")  # Ana Lima
    press(page, "ArrowLeft", "ArrowRight", "2")  # Lima
    press(page, "ArrowRight", "1", "Delete")  # saw, by mistake
    press(page, "End", "Control+Shift+ArrowLeft", "1")  # the B of Bo
    press(page, "Home", "ArrowDown", "ArrowRight", "2", "Enter")  # Rio
    ready(page, "Nobody")
    page.get_by_label("Nothing to mark").press("Space")
    press(page, "Enter")
    ready(page, "Untouched")
    press(page, "Enter")
    expect(page.locator("#notice")).to_contain_text("Answer at least one question")
    marked = [("Ana Lima", "person"), ("Lima", "place"), ("Rio", "place"), ("B", "person")]
    assert study.labels() == {
        ("i0", "ana", "names"): [span(text, words, label) for words, label in marked],
        ("i1", "ana", "names"): [],
    }


def test_taps_mark_for_two_schemes_that_share_the_text(server, new_page):
    text = "Ana saw New York 😀"
    moods = SPAN | {"name": "moods", "labels": ["glad"], "allow_overlapping": False}
    study = server(items(text), "--no-worker", annotation_schemes=[SPAN, moods])
    page = enter(new_page(**PHONE), study.url, "ana")
    for words, label in [(["York", "New"], "place"), (["Ana"], "person"), (["York"], "glad"), (["York", "😀"], "glad")]:
        for word in words:
            tap(page, word)
        page.get_by_role("button", name=label, exact=True).tap()
    expect(page.locator(".passage")).to_have_count(1)
    question(page, "names").get_by_role("button", name="Remove person: Ana").tap()
    submit(page)
    assert study.labels() == {
        ("i0", "ana", "names"): [span(text, "New York", "place")],
        ("i0", "ana", "moods"): [span(text, "York 😀", "glad")],
    }
