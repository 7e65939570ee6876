"""A step as the API sends it: its state as data, and its `html` ready to show."""

from typing import Any

from ..study.items import seen_fields
from ..study.steps import Done, ItemStep, Step
from .pages import Pages


def present(step: Step, pages: Pages, annotator_id: int) -> dict[str, Any]:
    shared = {"progress": vars(step.progress), "previous": step.previous}
    match step:
        case ItemStep():
            return shared | _item(step, pages, annotator_id)
        case Done():
            html = pages.render("annotate/done.html", step=step)
            return shared | {"status": "done", "reason": step.reason, "html": html}


def _item(step: ItemStep, pages: Pages, annotator_id: int) -> dict[str, Any]:
    questions = pages.questions(pages.config.annotation_schemes, step.fields, viewer=str(annotator_id))
    return {
        "status": "item",
        "item_id": step.item_id,
        # Only what the page shows: the other fields may hold a gold label.
        "fields": {name: step.fields[name] for name in sorted(seen_fields(pages.config)) if name in step.fields},
        "revision": step.revision,
        "answers": step.answers,
        "draft": step.draft,
        "guideline_gap": step.guideline_gap,
        "is_current": step.is_current,
        "following": step.following,
        "html": pages.render("annotate/item.html", item=pages.item(step.fields), questions=questions),
    }
