from dissensus.web.frames import GAP


def test_an_item_shows_its_own_fields_and_looks_whatever_came_before_it(site):
    rows = [
        {"id": "both", "text": "First <b>", "note": "A note"},
        {"id": "long", "text": "Long. " * 100},
        {"id": "odd", "text": f"Holds {GAP}", "note": "Another"},
    ]
    fields = [{"key": "note", "type": "text", "label": "Background"}, {"key": "text", "type": "text"}]
    ann = site(items=rows, instance_display={"fields": fields}, assignment_strategy="fixed_order").annotator("ann")
    for row in rows:
        html = ann.next()["html"]
        assert ("Background" in html, "is-long" in html) == ("note" in row, row["id"] == "long")
        assert html.index(row.get("note", "")) < html.index(row["text"][:5]) < html.index("Is it fine?")
        assert html.count(GAP) == (row["id"] == "odd")
        ann.answer()
