"""Compared responses load nothing from another host, however they are shown."""

import re

import pytest

from dissensus.config import load_config
from dissensus.web.pages import Pages

HOST = "127.0.0.1:9"
REMOTE = [
    *(f"http://{HOST}/a.{ending}" for ending in ("png", "mp3", "mp4")),
    f"//{HOST}/a.png",
    f'<img src="http://{HOST}/a"><video poster="//{HOST}/a"><source src="http://{HOST}/a"></video>',
    f'<p style="background: url(http://{HOST}/a)">a</p><script>a()</script>',
    f"<p style=\"background: image-set('//{HOST}/a' 1x)\">a</p>",
    f'<p style="cursor: \\75rl(//{HOST}/a), auto">a</p>',
    f"url(//{HOST}/a)",
    {"messages": [{"role": "assistant", "content": "a"}], "audio": f"http://{HOST}/a.mp3"},
]
PAIR = {"annotation_type": "pairwise", "name": "better", "description": "Which is better?", "items_key": "responses"}
LAYOUT = '{{text}} {{responses[0] | safe}} <img src="{{responses[0]}}"><p style="background: {{responses[0]}}">a</p>'
WAYS = [
    *({"text_format": name} for name in ("plain", "html", "markdown")),
    *(
        {"instance_display": {"fields": [{"key": "text"}, {"key": "responses", "type": name}]}}
        for name in ("auto", "html", "pairwise", "image", "video", "gallery")
    ),
    {"html_layout": LAYOUT},
]


@pytest.fixture
def showing(project):
    def make(**keys):
        config = load_config(project(compare={"response_key": "replies"}, annotation_schemes=[PAIR], **keys).path)
        pages = Pages(config)

        def show(response, prompt="?"):
            fields = {"text": prompt, "responses": [response, "b"]}
            return str(
                pages.item(fields) + pages.listed_options(fields) + pages.questions(config.annotation_schemes, fields)
            )

        return show

    return make


@pytest.mark.parametrize("keys", WAYS)
def test_no_response_loads_from_another_host(showing, keys):
    show = showing(**keys)
    for response in REMOTE:
        html = show(response)
        assert "<script" not in html
        assert not re.search(rf'<[^<>]*\b((src|poster)="(http:)?//|style="[^"]*\([^"]*){HOST}', html), response


def test_local_files_are_compared_and_a_prompt_may_be_remote(showing):
    show = showing(text_format="plain")
    html = show("/media/a.png", prompt=f"http://{HOST}/prompt.png")
    assert 'src="/media/a.png"' in html and f'src="http://{HOST}/prompt.png"' in html
    assert REMOTE[0] in show(REMOTE[0])
