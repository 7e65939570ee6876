from playwright.sync_api import expect

from support.pages import enter


def test_a_short_item_does_not_scroll_before_or_after_its_reminder_shows(online, new_page):
    page = enter(new_page(), online(alert_time_each_instance=600).url, "ann")
    item, reminder = page.locator(".item"), page.locator(".time-reminder")
    expect(reminder).to_be_hidden()
    assert item.evaluate("item => item.scrollHeight - item.clientHeight") == 0
    reminder.evaluate("reminder => reminder.getAnimations()[0].finish()")
    expect(reminder).to_be_visible()
    assert item.evaluate("item => item.scrollHeight - item.clientHeight") == 0
