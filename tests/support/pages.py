"""What a person does in the browser."""

from playwright.sync_api import expect

expect.set_options(timeout=20_000)

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


def enter(page, url, name):
    """Log in by name, and wait for the first step."""
    page.goto(url)
    page.get_by_label("Name").fill(name)
    page.get_by_role("button", name="Start").click()
    return ready(page)


def ready(page, text=""):
    """Wait until a step that shows this text takes input."""
    expect(page.locator("#step:not([aria-busy]) [data-start]")).to_contain_text(text)
    return page


def question(page, scheme):
    return page.locator(f'fieldset[data-scheme="{scheme}"]')
