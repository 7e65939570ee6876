"""The annotator's page at 1280 by 800."""

import pytest
import yaml
from playwright.sync_api import expect

from dissensus.resources import shipped
from support.accessibility import DESKTOP
from support.pages import enter, ready

ITEMS = [{"id": "a", "text": "Short."}, {"id": "b", "text": "Brief."}, {"id": "c", "text": "Long. " + "Words. " * 900}]


def shipped_form(name):
    config = yaml.load((shipped("configs") / name / "config.yaml").read_text("utf-8"), yaml.BaseLoader)
    return {key: config[key] for key in ("annotation_instructions", "annotation_schemes")}


@pytest.mark.parametrize("name", ["demo", "starter"])
def test_a_short_item_needs_no_scrolling_and_a_long_one_stays_in_view(online, new_page, name):
    page = enter(new_page(viewport=DESKTOP), online(ITEMS, **shipped_form(name)).url, "ana")
    item, questions = page.locator(".item"), page.locator(".questions")
    guidelines, keys_help = page.locator("#instructions .prose"), page.locator(".allocation .hint")
    place = questions.bounding_box()
    for text in ("Short.", "Brief."):
        ready(page, text)
        for part in (guidelines, item, keys_help, page.get_by_role("button", name="Submit")):
            expect(part).to_be_in_viewport(ratio=1)
        left = item.bounding_box()
        assert left["y"] + left["height"] > place["y"] + 0.8 * place["height"]  # its column is filled
        page.keyboard.type("1\n")

    ready(page, "Long.")
    expect(guidelines).to_be_hidden()
    assert questions.bounding_box() == place
    expect(item).to_be_in_viewport(ratio=1)
