from playwright.sync_api import expect

from support.accessibility import violations
from support.pages import PHONE, enter

DRAWING = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="900" height="300"><script>document.title = "ran"</script></svg>'
)


def test_every_type_of_field_fits_a_phone_and_a_drawing_never_runs(online, new_page):
    values = {
        "text": "w" * 200,
        "html": f"<table><tr>{'<td>column</td>' * 20}</tr></table>",
        "image": "a.svg",
        "audio": "a.wav",
        "dialogue": ["Ann: Hi", "Bo: Hello"],
        "pairwise": ["one", "two"],
        "code": "x = 1  # " + "long " * 40,
        "gallery": ["a.svg"] * 3,
    }
    fields = [{"key": kind, "type": kind, "label": kind} for kind in values]
    study = online([{"id": 1, **values}], instance_display={"fields": fields}, alert_time_each_instance=0.2)
    study.project.write("media/a.svg", DRAWING)
    page = enter(new_page(**PHONE, color_scheme="dark"), study.url, "ann")

    expect(page.locator(".item img").first).to_have_js_property("naturalWidth", 900)
    expect(page.get_by_text("You have been on this item for a while")).to_be_visible()
    assert violations(page) == []

    opened = page.context.new_page()
    opened.goto(f"{study.url}/media/a.svg")
    assert opened.title() != "ran"


def test_a_layout_made_for_a_wide_light_page_is_readable_on_a_dark_phone(online, new_page):
    layout = """<h2 style="color: #333">Compare</h2>
        <div style="display: flex; gap: 8px">
          <div style="flex: 1; background: #eef">{{text}}</div><div style="flex: 1; background: #efe">{{id}}</div>
        </div>"""
    page = enter(new_page(**PHONE, color_scheme="dark"), online(html_layout=layout, hide_navbar=True).url, "ann")
    first, second = (page.locator(f"[data-field={name}]").bounding_box() for name in ("text", "id"))
    assert second["y"] > first["y"]
    expect(page.get_by_role("button", name="Log out")).to_be_hidden()
    assert violations(page) == []
