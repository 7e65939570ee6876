from playwright.sync_api import expect

from support.commands import invoke
from support.pages import answers_of, enter, question, ready, submit
from support.studies import LIKERT, RADIO, TEXT


def test_an_entry_stays_on_screen_across_an_applied_edit(online, new_page):
    study = online(1, phases=[{"name": "consent", "content": "Old terms"}, {"name": "annotation"}])
    page = enter(new_page(), study.url, "ann")
    study.project.edit(phases=[{"name": "consent", "content": "New terms"}, {"name": "annotation"}])
    invoke("apply", study.project.path)
    page.get_by_role("button", name="I agree").click()
    expect(page.locator("#notice")).to_contain_text("read it again")
    expect(page.locator("#step")).to_contain_text("New terms")
    submit(ready(page), "I agree")

    page.get_by_role("radio", name="Yes").check()
    renamed = {**RADIO, "labels": [{"name": "fine", "renamed_from": "yes"}, "no"]}
    study.project.edit([{"id": "i1", "text": "A corrected text"}], annotation_schemes=[renamed])
    invoke("apply", study.project.path)
    page.get_by_role("button", name="Submit").click()
    expect(page.locator("#notice")).to_contain_text("edited after you opened it")
    expect(ready(page, "A corrected text").get_by_role("radio", name="Fine")).to_be_checked()
    assert answers_of(study, "ann") == {}
    submit(page)
    assert answers_of(study, "ann") == {("i1", "ok"): "fine"}


RENAMED = {**RADIO, "labels": [{"name": "fine", "renamed_from": "yes"}, "no"]}


def change(study, **keys):
    study.project.edit(**keys)
    invoke("apply", study.project.path)


def test_edited_guidelines_are_on_screen_before_an_answer_is_recorded_under_them(online, new_page):
    study = online(3)
    page = enter(new_page(), study.url, "ann")
    for rules in ("First rules", "Second rules"):
        change(study, annotation_instructions=rules)
        page.get_by_role("radio", name="Yes").check()
        submit(page)
        expect(page.locator("#instructions .prose")).to_have_text(rules)
        expect(page.locator("#instructions .prose")).to_be_visible()
    assert [row["guideline_version"] for row in study.export()] == [1, 2]


def test_a_revision_stays_on_screen_when_it_is_asked_again_across_a_rename(online, new_page):
    study = online(2)
    page = enter(new_page(), study.url, "ann")
    page.get_by_role("radio", name="Yes").check()
    submit(page)
    page.locator("[data-action=back]").click()
    ready(page, "Text 1").get_by_role("radio", name="No").check()
    change(study, annotation_schemes=[RENAMED, {**TEXT, "required": True}])
    page.get_by_role("button", name="Submit").click()
    expect(page.locator("#notice")).to_contain_text("questions were changed")
    expect(ready(page).get_by_role("radio", name="No")).to_be_checked()
    page.reload()
    expect(ready(page, "Text 1").get_by_role("radio", name="No")).to_be_checked()


def test_a_draft_in_the_browser_is_carried_over_a_change(online, new_page):
    study = online(1, annotation_schemes=[RADIO, LIKERT])
    page = enter(new_page(routed=True), study.url, "ann")
    page.route("**/api/draft", lambda route: route.abort())
    page.get_by_role("radio", name="Yes").check()
    question(page, "strength").get_by_role("radio").last.check()
    page.goto("about:blank")
    page.unroute("**/api/draft")
    change(study, annotation_schemes=[RENAMED, {**LIKERT, "size": 7}])
    page.goto(study.url)
    submit(ready(page))
    assert answers_of(study, "ann") == {("i1", "ok"): "fine"}
