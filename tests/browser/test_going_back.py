"""The Back button works after an admin's form that is answered with a page."""

from playwright.sync_api import expect

from support.workbench import log_in


def test_back_and_reload_never_send_a_form_again(online, new_page):
    study = online()
    page = log_in(new_page(), study.url, "/admin/items/correct?id=i1")
    page.get_by_role("textbox").fill("Corrected")
    page.get_by_role("button", name="Preview the correction").click()
    page.get_by_role("button", name="Correct it").click()
    page.wait_for_url("**saved=true")
    page.go_back()
    expect(page.get_by_role("textbox")).to_have_value("Corrected")

    page.goto(f"{study.url}/admin/people")
    page.locator("form[action$='/invite'] [name=name]").fill("ana")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_contain_text("ana")
    page.wait_for_load_state()
    page.get_by_role("link", name="Overview").click()
    page.wait_for_url("**/admin")
    assert page.go_back().request.method == "GET"
    expect(page.get_by_role("link", name="ana", exact=True)).to_be_visible()
