from playwright.sync_api import expect

from dissensus.jobs import claims
from support.listening import listening
from support.pages import PHONE
from support.studies import LIKERT, RADIO
from support.workbench import PAGES, api, fill, log_in

TABLES_CUT_OFF = """() => [...document.querySelectorAll(".scroll:has(table)")]
  .filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.ariaLabel)"""


def test_lead_acts_on_a_phone_where_every_table_fits(site, new_page):
    study = site(6, annotation_schemes=[LIKERT, RADIO])
    given = {"y": {"ok": "yes", "strength": 5}, "n": {"ok": "no", "strength": 2}}
    answers = {"ann": "yynnyn", "bo": "yynnyn", "cy": "yynnyy", "zed": "nyynnn"}
    fill(study, {name: [given[letter] for letter in own] for name, own in answers.items()}, seconds=4)
    with listening(study) as url:
        page = log_in(new_page(**PHONE), url, "/admin")
        study.work()
        expect(page.get_by_role("heading", name="Is anyone careless?")).to_be_visible()  # it fills by itself

        page.get_by_text("Not in use").click()
        page.get_by_role("link", name="Groups", exact=True).click()
        table = study.project.write("people.csv", "annotator,team\nann,red\nbo,red\ncy,blue\nzed,blue\n")
        page.get_by_label("Table of attributes").set_input_files(table)
        page.get_by_role("button", name="Upload").click()
        expect(page.get_by_role("alert")).to_contain_text("4 annotators")
        study.work()
        page.get_by_role("link", name="Show the new results").click()
        expect(page.get_by_role("heading", name="By team")).to_be_visible()

        for path in (*PAGES, "/item?id=i1", "/annotator?name=zed", "/exclude?name=zed"):
            page.goto(f"{url}/admin{path}")
            assert page.evaluate(TABLES_CUT_OFF) == [], path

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
            with page.expect_response("**/jobs"):
                page.get_by_role("button", name="Run the analysis").click()
            study.work()
        expect(page.locator("#freshness")).not_to_contain_text("since")


def test_lead_follows_an_analysis_and_cancels_it(site, new_page):
    study = site()
    fill(study, {"ann": "yyn", "bo": "ynn"})
    study.report()
    with listening(study) as url:
        page = log_in(new_page(**PHONE), url, "/admin/items")
        cancel, bar = page.get_by_role("button", name="Cancel the analysis"), page.get_by_role("progressbar")
        expect(cancel).to_be_hidden()
        fill(study, {"cy": "nny"})
        with page.expect_response("**/jobs"):
            page.get_by_role("button", name="Run the analysis").click()
        running = claims.claim(study.study)
        claims.heartbeat(study.study, running)
        running.progress("ok: MACE", 0.4)
        expect(bar).to_have_accessible_name("ok: MACE")
        expect(bar).to_have_js_property("value", 0.4)

        page.reload()  # which queues another behind it
        expect(bar).to_have_js_property("value", 0.4)
        cancel.click()
        expect(page.locator("#freshness")).to_contain_text("The last analysis was cancelled.")
        expect(cancel).to_be_hidden()
        expect(bar).to_be_hidden()
        assert page.url == f"{url}/admin/items"
        assert [api(study, f"jobs/{running.job_id + n}")["state"] for n in (0, 1)] == ["cancelled"] * 2
