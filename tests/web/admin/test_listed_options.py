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


def test_an_adjudicator_sees_a_pair_once_however_many_answers_it_has(site, new_page):
    study = fill(
        site(ITEMS, annotation_schemes=[asking("pairwise")], adjudication={"enabled": True}), best=[["A", "B"]]
    )
    with listening(study) as url:
        page = log_in(new_page(), url, "/adjudicate?item=i1")
        expect(page.locator(".answered")).to_have_count(2)
        expect(page.get_by_text("A bat").filter(visible=True)).to_have_count(1)
