"""The designs of the Potato Showcase, run as their authors wrote them unless that would give meaningless answers."""

import json
import re
import shutil
from pathlib import Path

import pytest
import yaml

from dissensus.config import load_config
from dissensus.study.setup import blank_items
from dissensus.study.setup.applying import apply
from dissensus.study.setup.inspection import inspect
from dissensus.study.setup.opening import database_of
from dissensus.web.app import create_app
from support import blank
from support.listening import listening
from support.pages import PHONE

SHOWCASE = Path(__file__).parents[3] / "shared/potato/showcase"
DESIGNS = sorted(folder.name for folder in SHOWCASE.glob("*/"))
# These name a text_key that their items lack, and no other field.
SHOW_NOTHING = {"alpacafarm-simulation", "redteam-adversarial-eval", "webgpt-comparison"}

pytestmark = pytest.mark.skipif(not DESIGNS, reason="the folder ../shared, which holds other people's data, is absent")

# In one call, because a real click on each of some 200 questions is slow. Each type's own test uses those.
ANSWER_EVERY_QUESTION = Path(__file__).with_name("answer_every_question.js").read_text("utf-8")

WHAT_IS_SHOWN = """async () => {
  const deadline = Date.now() + 20_000;
  while (!document.querySelector("#step:not([aria-busy]) .item") && Date.now() < deadline) {
    await new Promise((resume) => setTimeout(resume, 10));
  }
  const item = document.querySelector(".item");
  return {
    item: item.textContent + [...item.querySelectorAll("[src]")].map((media) => media.getAttribute("src")).join(" "),
    questions: document.querySelector(".task").textContent,
    overflow: Math.max(...[document.documentElement, item].map((box) => box.scrollWidth - box.clientWidth)),
  };
}"""


class Stage:
    """Serves one study after another at one address, so that the browser keeps its scripts."""

    app = None

    async def __call__(self, scope, receive, send):
        async def send_with_policy(message):
            if message["type"] == "http.response.start":
                # The designs' images and sounds lie on other hosts, which a test must not call.
                message["headers"].append((b"content-security-policy", b"default-src 'self' data: 'unsafe-inline'"))
            await send(message)

        await self.app(scope, receive, send_with_policy)


@pytest.fixture(scope="module")
def stage():
    stage = Stage()
    with listening(stage) as stage.url:
        yield stage


@pytest.fixture(scope="module")
def phone(chromium):
    with chromium.new_context(viewport=PHONE["viewport"]) as context:
        yield context.new_page()


def copy_of(design, folder):
    """The design's keys as written, with its sample data put where the config looks for it."""
    source = (SHOWCASE / design / "config.yaml").read_text("utf-8")
    keys = yaml.load(source, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    (folder / "config.yaml").write_text(f"{source}\nrequire_password: false\n", "utf-8")
    data = folder / keys["data_files"][0]
    data.parent.mkdir(exist_ok=True)
    shutil.copyfile(SHOWCASE / design / "sample-data.json", data)
    return keys, {str(item["id"]): item for item in json.loads(data.read_bytes())}


def fields_named(keys):
    if "instance_display" in keys:
        return [field["key"] for field in keys["instance_display"]["fields"]]
    if "html_layout" in keys:
        return re.findall(r"\{\{\s*(\w+)\s*\}\}", keys["html_layout"])
    return [field for key, field in keys["item_properties"].items() if key != "id_key"]


def words(value):
    if isinstance(value, dict) and "turns" in value:
        value = [value["audio"], *(turn["text"] for turn in value["turns"])]
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return [text for part in value for text in words(part)]
    return [" ".join(value.split()) if isinstance(value, str) else json.dumps(value)]


@pytest.mark.parametrize("design", sorted(SHOW_NOTHING))
def test_a_design_whose_answers_would_mean_nothing_is_refused(design, tmp_path):
    copy_of(design, tmp_path)
    errors = [problem.message for problem in inspect(tmp_path).problems if problem.severity == "error"]
    assert errors
    assert all("instance_display: {" in error for error in errors)


@pytest.mark.parametrize("design", sorted(set(DESIGNS) - SHOW_NOTHING))
@pytest.mark.tour
def test_a_design_shows_every_field_and_question_and_stores_an_answer_to_each(design, stage, phone, tmp_path, request):
    keys, items = copy_of(design, tmp_path)
    warnings = []
    config = load_config(tmp_path, warnings.append, collecting=True)
    blank.prepare(database_of(config))
    study = apply(config, warn=warnings.append).study
    blank_items.refuse(config)
    request.addfinalizer(study.database.close)
    assert [warning.message for warning in warnings if "Unknown key" in warning.message] == []

    stage.app = create_app(study)
    phone.request.post(f"{stage.url}/api/login", data={"username": "ann"})
    with phone.expect_response("**/api/next") as first:
        phone.goto(stage.url, wait_until="commit")
    step = first.value.json()
    shown = phone.evaluate(WHAT_IS_SHOWN)
    item_text, questions_text = (" ".join(shown[part].split()) for part in ("item", "questions"))

    item = step["fields"] if "bws_config" in keys else items[step["item_id"]]
    expected = [text for name in fields_named(keys) if name in item for text in words(item[name])]
    assert expected
    assert [text for text in expected if text not in item_text] == []
    asked = [text for scheme in keys["annotation_schemes"] for text in words(scheme["description"])]
    assert [text for text in asked if text not in questions_text] == []
    assert shown["overflow"] <= 0

    answered = phone.evaluate(ANSWER_EVERY_QUESTION)
    with phone.expect_response("**/api/submit") as submitted:
        phone.keyboard.press("Control+Enter")
    assert submitted.value.ok, submitted.value.text()
    stored = phone.request.get(f"{stage.url}/api/item", params={"item_id": step["item_id"]}).json()["answers"]
    assert stored
    assert stored.keys() == set(answered) & study.config.schemes.keys()
