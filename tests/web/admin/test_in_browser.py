from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from support.pages import PHONE
from support.studies import RADIO, SOFT
from support.workbench import fill

WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}


def test_lead_acts_on_a_phone_with_accessible_pages(project, site, server, new_page):
    files = project(6, annotation_schemes=[RADIO, SOFT])
    joyful = {"y": {"ok": "yes", "mix": {"Joy": 70, "Fear": 30}}, "n": {"ok": "no", "mix": {"Anger": 100}}}
    answers = {"ann": "yynnyn", "bo": "yynnyn", "cy": "yynnyy", "zed": "nyynnn"}
    fill(site(files), {name: [joyful[letter] for letter in own] for name, own in answers.items()})
    running = server(files)
    page = new_page(**PHONE)
    page.goto(running.admin_link)
    expect(page.get_by_role("heading", name="MACE competence")).to_be_visible()  # it fills by itself

    page.get_by_role("link", name="Groups", exact=True).click()
    table = files.write("people.csv", "annotator,team\nann,red\nbo,red\ncy,blue\nzed,blue\n")
    page.get_by_label("Table of attributes").set_input_files(table)
    page.get_by_role("button", name="Upload").click()
    page.get_by_role("link", name="Show the new results").click()
    expect(page.get_by_role("heading", name="By team")).to_be_visible()

    paths = ("", "/groups", "/item?id=i1", "/exclude?name=zed")
    for number, path in enumerate(paths):
        page.emulate_media(color_scheme=("light", "dark")[number % 2])
        page.goto(f"{running.url}/admin{path}")
        assert Axe().run(page, options=WCAG).response["violations"] == [], path
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path

    page.get_by_label("Reason").fill("Guessing")
    page.get_by_role("button", name="Exclude zed").click()
    expect(page.get_by_text("Excluded: Guessing")).to_be_visible()
    page.get_by_role("button", name="Undo the exclusion").click()
    expect(page.get_by_text("Taken back in by admin")).to_be_visible()

    page.get_by_role("link", name="Guidelines", exact=True).click()
    page.get_by_label("All items").check()
    page.get_by_role("button", name="Open round 2").click()
    expect(page.get_by_role("heading", name="Progress in round 2")).to_be_visible()
    with page.expect_event("load"):
        page.get_by_role("button", name="Run the analysis").click()
    expect(page.locator("#freshness")).not_to_contain_text("since")
