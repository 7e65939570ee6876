"""One tour of every page, through a study in which all that a person can write is hostile."""

import csv
import io
import re
from urllib.parse import urlencode, urlsplit

import jinja2
import pytest
from fastapi.routing import iter_route_contexts
from playwright.sync_api import expect
from typer.testing import CliRunner

from dissensus.cli import build
from dissensus.resources import shipped
from dissensus.study.people import management
from dissensus.web import staff
from support.accessibility import violations_in_light_and_dark
from support.adjudication import decide
from support.crowd_workers import PROLIFIC, arrive
from support.listening import listening
from support.pages import enter, ready, submit
from support.structured import span
from support.studies import ADMIN_KEY, Project, Site
from support.workbench import api, fill

pytestmark = pytest.mark.tour

# It leaves either kind of quotes and any element whose content is text. `&lt;` shows whether it was unescaped.
ATTACK = """" xss ' xss></title></textarea><xss>&lt;"""
KINDS = ("study", "question", "guideline", "scheme", "label", "id", "text", "name", "attribute", "group", "comment")
STUDY, QUESTION, GUIDELINE, SCHEME, LABEL, ID, TEXT, NAME, ATTRIBUTE, GROUP, COMMENT = (kind + ATTACK for kind in KINDS)
TEXT += "</script><xss>"
GUIDELINES = f"`{GUIDELINE}` **Markdown** <b xss>and HTML</b><script xss></script>"

NOT_PAGES = r".*/api/.*|/(static|media|branding|login/oidc).*|/healthz|/openapi\.json|/adjudicate/next"


def scheme(annotation_type, **keys):
    return {"annotation_type": annotation_type, "name": f"{annotation_type} {SCHEME}", "description": QUESTION, **keys}


LABELS = [LABEL, "plain"]
CHOICE = scheme("radio", labels=LABELS)
ANSWERS = [  # a scheme, and the answers of those who lean one way and the other
    (CHOICE, LABEL, "plain"),
    (scheme("soft_label", labels=LABELS), {LABEL: 70, "plain": 30}, {"plain": 100}),
    (scheme("multiselect", labels=LABELS), [LABEL], []),
    (scheme("likert", size=3, min_label=LABEL), 1, 3),
    (scheme("span", labels=LABELS), [span(TEXT, TEXT, LABEL)], []),
    (scheme("ranking", labels=LABELS), LABELS, LABELS[::-1]),
    (scheme("text"), COMMENT, "Fine."),
]
LEANINGS = {NAME: "121211", "bo": "221211", "cy": "121212", "di": "221221"}
PHASES = [
    {"name": "consent", "title": QUESTION, "content": GUIDELINES},
    {"name": "survey", "type": "prestudy", "annotation_schemes": [CHOICE]},
    {"name": "training"},
    {"name": "annotation"},
    {"name": "end", "content": GUIDELINES},
]

# A locator would have Playwright load its large script into each of the pages.
SETTLES = """async () => {
  const deadline = Date.now() + 20_000;
  while (document.querySelector("[aria-busy]") && Date.now() < deadline) {
    await new Promise((resume) => setTimeout(resume, 10));
  }
  return !document.querySelector("[aria-busy]");
}"""
WHAT_IS_SHOWN = """() => ({
  planted: [...document.querySelectorAll("xss, [xss]")].map((element) => element.outerHTML.slice(0, 200)),
  words: [document.title, document.body.innerText].join(" "),
})"""


class Tour:
    def __init__(self, site, url, page):
        self.site, self.url, self.page = site, url, page
        self.violations, self.planted, self.words, self.paths, self.script_errors = {}, {}, {}, set(), []
        self.last_template, self.templates = None, set()
        page.on("pageerror", lambda error: self.script_errors.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and self.script_errors.append(line.text))

    def visit(self, path, status=200, **query):
        assert self.page.goto(f"{self.url}{path}?{urlencode(query)}").status == status, path
        assert self.page.evaluate(SETTLES), path

    def read(self, name):
        shown = self.page.evaluate(WHAT_IS_SHOWN)
        self.planted[name], self.words[name] = shown["planted"], shown["words"]

    def inspect(self, name):
        self.read(name)
        self.violations[name] = violations_in_light_and_dark(self.page)
        self.paths.add(urlsplit(self.page.url).path)
        self.templates.add(self.last_template)


def page_templates():
    """The templates that are whole pages: each extends a layout, and is not a layout itself."""
    root = shipped("templates")
    parents = {
        file.relative_to(root).as_posix(): re.findall(r'{% extends "(.*?)"', file.read_text("utf-8"))
        for file in root.rglob("*.html")
    }
    return {name for name, extended in parents.items() if extended} - set().union(*parents.values())


def filled_site(folder):
    items = [{"id": f"{ID}{number}", "text": TEXT} for number in range(6)]
    project = Project(
        folder,
        items,
        annotation_task_name=STUDY,
        annotation_instructions=GUIDELINES,
        annotation_schemes=[scheme for scheme, *_ in ANSWERS],
        adjudication={"enabled": True, "require_confidence": False},
    )
    site = Site(project)
    for name, leanings in LEANINGS.items():
        annotator = site.annotator(name)
        for leaning in leanings:
            answers = {entry[0]["name"]: entry[int(leaning)] for entry in ANSWERS}
            annotator.submit(annotator.next()["item_id"], answers, guideline_gap=COMMENT).raise_for_status()
    skipper = site.annotator("skipper")
    skipper.skip(skipper.next()["item_id"], reason=COMMENT).raise_for_status()
    table = io.StringIO()
    csv.writer(table).writerows([("annotator", ATTRIBUTE), *zip(LEANINGS, [GROUP, "other"] * 2, strict=True)])
    site.admin.post("/admin/api/attributes", files={"file": ("people.csv", table.getvalue())}).raise_for_status()
    site.admin.post("/admin/api/exclusions", json={"name": "skipper", "reason": COMMENT}).raise_for_status()
    decide(site.admin, f"{ID}0", CHOICE["name"], value=LABEL, reason=COMMENT).raise_for_status()
    fill(site, {f"model {NAME}": [{CHOICE["name"]: LABEL}] * 6}, model=True)
    site.report()
    return site


def as_lead(tour):
    tour.visit("/admin/login")
    tour.inspect("admin login")
    tour.page.request.post(f"{tour.url}/admin/login", form={"key": ADMIN_KEY})
    listed = ("", "/diagnosis", "/agreement", "/annotators", "/items", "/groups", "/guidelines", "/splits", "/exports")
    listed += ("/models", "/study")
    single = {"/annotator": {"name": NAME}, "/exclude": {"name": NAME}, "/item": {"id": f"{ID}0"}}
    for path in (*listed, *single):
        tour.visit(f"/admin{path}", **single.get(path, {}))
        tour.inspect(f"admin{path}")
    for variable in list(api(tour.site, "analysis")["schemes"])[1:]:  # each kind of answer has charts of its own
        for path in ("/agreement", "/items", "/groups"):
            tour.visit(f"/admin{path}", scheme=variable)
            tour.read(f"admin{path} of {variable}")
    tour.visit("/admin/items/upload")
    tour.inspect("admin adding items")
    tour.visit("/admin/items/correct", id=f"{ID}0")
    tour.inspect("admin correcting an item")
    tour.site.admin.post("/admin/api/people", json={"name": "gone"})
    erasure = tour.site.admin.post("/admin/api/people/erasures", json={"name": "gone", "confirm": "gone"}).json()
    named = {"name": NAME}
    for path, query in {"/people": {}, "/person": named, "/people/erase": named, "/people/erasure": erasure}.items():
        tour.visit(f"/admin{path}", **query)
        tour.inspect(f"admin{path}")
    tour.site.admin.post(f"/admin/api/jobs/{erasure['id']}/cancel")
    tour.visit("/admin/groups/remove", name=ATTRIBUTE)
    tour.inspect("admin removing an attribute")
    tour.page.request.post(f"{tour.url}/admin/api/tokens", data={"name": "nightly"})
    tour.visit("/admin/tokens")
    tour.inspect("admin tokens")
    tour.visit("/admin/tokens/revoke", name="nightly")
    tour.inspect("admin revoking a token")
    tour.visit("/admin/annotator", name="skipper")
    tour.read("an excluded annotator")

    tour.visit("/admin/item", status=404, id="unknown")
    tour.inspect("admin error")
    tour.visit("/adjudicate", status=404, item="unknown")
    tour.inspect("adjudication error")
    tour.visit("/adjudicate")
    tour.inspect("adjudication queue")
    tour.visit("/adjudicate", item=f"{ID}0")
    tour.inspect("adjudication")

    report = tour.site.project.folder / "report.html"
    assert CliRunner().invoke(build(), ["analyze", str(tour.site.project.path), "--html", str(report)]).exit_code == 0
    tour.page.goto(report.as_uri())
    tour.inspect("saved report")
    preview = report.with_name("preview.html")
    preview.write_bytes(CliRunner().invoke(build(), ["preview", str(tour.site.project.path)]).stdout_bytes)
    tour.page.goto(preview.as_uri())
    tour.inspect("preview")
    tour.page.context.clear_cookies()


def as_lead_of_a_paid_comparison(tour, folder):
    """These pages are empty in any other study. Opening the page that asks a model calls none."""
    rows = [{"id": f"p{n}", "text": TEXT, "model": model, "reply": COMMENT} for n in range(2) for model in LABELS]
    better = scheme("pairwise", items_key="responses")
    project = Project(
        folder,
        rows,
        compare={"system_key": "model", "response_key": "reply"},
        annotation_schemes=[better],
        crowdsourcing=PROLIFIC,
        model_annotators=[{"name": "judge", "base_url": tour.url, "model": LABEL}],
    )
    site = Site(project)
    for name, side in (("w1", "A"), ("w2", "A"), ("w3", "B")):
        arrive(site, name, STUDY_ID="A", SESSION_ID=f"s-{name}").finish(**{better["name"]: side})
    home = tour.url
    with listening(site) as tour.url:
        tour.page.request.post(f"{tour.url}/admin/login", form={"key": ADMIN_KEY})
        for path in ("/ranking", "/ask", "/pay"):
            tour.visit(f"/admin{path}")
            tour.inspect(f"admin{path}")
        tour.page.get_by_role("button", name="Preview the approvals").click()
        expect(tour.page.get_by_role("button", name="Make the list")).to_be_visible()
        tour.inspect("admin checking a pay list")
    tour.url = home
    site.close()


def as_annotator(tour):
    lesson = {"id": ID, "text": TEXT, "correct_answers": {CHOICE["name"]: "plain"}, "explanation": COMMENT}
    tour.site.project.write("training.json", {"training_instances": [lesson]})
    training = {"enabled": True, "data_file": "training.json", "annotation_schemes": [CHOICE["name"]]}
    tour.site.restart(phases=PHASES, training=training, max_annotations_per_user=1)

    page = enter(tour.page, tour.url, f"new {NAME}")
    tour.inspect("consent")
    submit(page, "I agree")
    tour.inspect("survey")
    submit(page, "Continue")
    page.keyboard.type("1\n")
    expect(page.locator("#feedback")).to_contain_text(COMMENT)
    tour.inspect("training, after a mistake")
    page.keyboard.type("2\n")
    expect(page.locator("#gap")).to_be_visible()
    ready(page).keyboard.type("1q30\n")
    expect(page.locator("fieldset.invalid")).to_be_visible()
    tour.inspect("item, with an error")
    page.keyboard.type("w\n")
    ready(page, "All done")
    tour.inspect("done")
    page.context.clear_cookies()


def as_newcomer(tour):
    token = management.invite(tour.site.study, f"invited {NAME}", management.Role.ANNOTATOR, "admin")
    tour.visit("/invite", token=token)
    tour.inspect("invitation")
    tour.visit("/nowhere", status=404)
    tour.inspect("error")

    # The provider is not asked anything until its button is pressed.
    oidc = {"issuer": tour.url, "client_id": "study", "client_secret": "secret", "label": LABEL}
    tour.site.restart(oidc=oidc, public_url=tour.url, require_password=True)
    tour.visit("/login")
    tour.page.get_by_label("Name").fill(NAME)
    tour.page.get_by_label("Password").fill("wrong")
    tour.page.keyboard.press("Enter")
    expect(tour.page.get_by_role("alert")).to_be_visible()
    expect(tour.page.get_by_role("link", name=LABEL)).to_be_visible()
    tour.inspect("login, after a refusal")


@pytest.fixture(scope="module")
def tour(chromium, tmp_path_factory):
    site = filled_site(tmp_path_factory.mktemp("hostile"))
    pages, render = page_templates(), jinja2.Template.render

    def noting_the_page(template, *values, **named):
        if template.name in pages:
            tour.last_template = template.name
        return render(template, *values, **named)

    with listening(site) as url, chromium.new_context() as context, pytest.MonkeyPatch.context() as patch:
        tour = Tour(site, url, context.new_page())
        patch.setattr(jinja2.Template, "render", noting_the_page)
        as_lead(tour)
        as_annotator(tour)
        as_newcomer(tour)
        as_lead_of_a_paid_comparison(tour, tmp_path_factory.mktemp("comparison"))
    site.close()
    return tour


def faults(by_page):
    return [f"{page}: {fault}" for page, found in by_page.items() for fault in found]


def test_the_tour_leaves_out_no_page(tour):
    staff.add_routes(tour.site.app)
    paths = {route.path for route in iter_route_contexts(tour.site.app.routes) if "GET" in route.methods}
    assert {path for path in paths if not re.fullmatch(NOT_PAGES, path)} - tour.paths == set()
    assert page_templates() - tour.templates == set()  # some pages are only ever the reply to a form, or to a mistake


def test_every_page_meets_wcag_in_light_and_dark(tour):
    assert faults(tour.violations) == []


def test_hostile_text_stays_text_on_every_page(tour):
    assert faults(tour.planted) + tour.script_errors == []
    escaped_twice_or_never = r"&(?:amp|gt|quot|#\d+);|&lt;/?[a-z]|<xss><"
    assert faults({page: re.findall(escaped_twice_or_never, words) for page, words in tour.words.items()}) == []
    assert [kind for kind in KINDS if not any(kind + ATTACK in words for words in tour.words.values())] == []
