"""An answer such as "A" means nothing to a lead who cannot read what A was."""

import pytest
from playwright.sync_api import expect

from support.adjudication import fill
from support.listening import listening
from support.workbench import log_in, read

ITEMS = [{"id": "i1", "text": "Name a bird.", "replies": ["A <i>wren</i>", "A bat"]}]


def asking(annotation_type, name="best"):
    return {"annotation_type": annotation_type, "name": name, "description": "Which?", "items_key": "replies"}


@pytest.mark.parametrize("annotation_type", ["pairwise", "ranking", "bws"])
def test_an_items_page_shows_each_option_once_under_its_letter(site, annotation_type):
    study = site(ITEMS, annotation_schemes=[asking(annotation_type), asking(annotation_type, "clearest")])
    page = read(study, "/item", id="i1")
    assert "Name a bird. A A <i>wren</i> B A bat" in page and page.count("wren") == 1


def test_options_that_the_item_displays_are_not_repeated(site):
    display = {"fields": [{"key": "text"}, {"key": "replies", "type": "pairwise"}]}
    study = site(ITEMS, annotation_schemes=[asking("pairwise")], instance_display=display)
    assert read(study, "/item", id="i1").count("wren") == 1


def test_questions_that_name_one_list_differently_each_get_theirs(site):
    items = [ITEMS[0] | {"replies": ["wren", "bat", "kiwi"]}]
    renamed = asking("pairwise", "newer") | {"labels": ["Old", "New"], "description": "Newer?"}
    page = read(site(items, annotation_schemes=[asking("pairwise"), asking("bws", "ends"), renamed]), "/item", id="i1")
    assert "Which? Which? A wren B bat C kiwi Newer? Old wren New bat" in page and page.count("wren") == 2


def test_options_are_shown_though_a_layout_has_one_of_them(site):
    study = site(ITEMS, annotation_schemes=[asking("pairwise")], html_layout="{{text}} {{replies[0]}}")
    assert "B A bat" in read(study, "/item", id="i1")


@pytest.mark.parametrize("displayed", [[], [{"key": "replies", "type": "pairwise"}]])
def test_an_adjudicator_sees_a_pair_once_whichever_questions_are_open(site, new_page, displayed):
    margin = asking("pairwise", "margin") | {"items_key": None, "mode": "scale"}
    keys = {"adjudication": {"enabled": True}, "instance_display": {"fields": [{"key": "text"}, *displayed]}}
    study = site(ITEMS, annotation_schemes=[asking("pairwise"), asking("pairwise", "clearest"), margin], **keys)
    fill(study, best=[["A", "A"]], clearest=[["B", "B"]], margin=[[-3, 3]])
    with listening(study) as url:
        page = log_in(new_page(), url, "/adjudicate?item=i1")
        for name in ("best", "clearest"):
            expect(page.get_by_text("A bat").filter(visible=True)).to_have_count(1)
            page.locator(f"[data-name={name}] > summary").click()
        expect(page.get_by_text("A bat").filter(visible=True)).to_have_count(1)


def test_wide_options_stay_within_a_phones_screen(site, new_page):
    items = [ITEMS[0] | {"replies": ["<table><tr>" + "<td>Nightingale</td>" * 12 + "</tr></table>", "x" * 90]}]
    schemes = [asking(each, each) for each in ("pairwise", "ranking", "bws")]
    study = site(items, annotation_schemes=schemes, text_format="html", adjudication={"enabled": True})
    fill(study, ranking=[[["A", "B"], ["B", "A"]]], bws=[[{"best": "A", "worst": "B"}, {"best": "B", "worst": "A"}]])
    with listening(study) as url:
        page = new_page(viewport={"width": 380, "height": 800})
        for path in ("/admin/item?id=i1", "/adjudicate?item=i1"):
            assert log_in(page, url, path).evaluate("document.documentElement.scrollWidth") == 380
