"""The responses that a ranking or a best-worst scheme lists are shown as all other responses are."""

import pytest

REPLIES = ["**Bold** <script>x</script>", "- one\n- two", "![a](https://example.com/a.png)"]


@pytest.mark.parametrize("kind", ["ranking", "bws"])
def test_listed_options_follow_the_text_format(site, kind):
    scheme = {"annotation_type": kind, "name": "order", "description": "Order them.", "items_key": "replies"}
    study = site([{"id": 1, "text": "Hi", "replies": REPLIES}], annotation_schemes=[scheme], text_format="markdown")
    html = study.annotator("ann").next()["html"]
    assert "<strong>Bold</strong>" in html
    assert "<li>one</li>" in html
    assert "<script" not in html
    assert "<img" not in html
