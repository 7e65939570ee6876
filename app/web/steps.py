"""A step as the API sends it: its state as data, and its `html` ready to show."""

from functools import lru_cache
from typing import Any

from ..schemes.form import answerable, has_no_turn
from ..study.item_fields import seen_fields
from ..study.work.steps import Done, ItemStep, PageStep, Step
from .frames import GAP, Frame
from .pages import Pages


def present(step: Step, pages: Pages) -> dict[str, Any]:
    notice = " ".join(phrase.say(pages.strings) for phrase in step.notices) or None
    match step:
        case ItemStep():
            own = _item(step, pages, str(step.viewer.annotator_id))
        case PageStep():
            own = _page(step, pages, str(step.viewer.annotator_id))
        case Done():
            own = _done(step, pages)
    return own | {"progress": vars(step.progress), "notice": notice, "instructions_digest": pages.instructions_digest}


def _item(step: ItemStep, pages: Pages, viewer: str) -> dict[str, Any]:
    questions = pages.questions(pages.config.annotation_schemes, step.fields, viewer=viewer)
    if has_no_turn(pages.config.annotation_schemes, step.fields):
        questions = pages.render("annotate/no_turn.html") + questions
    return {
        "status": "item",
        "item_id": step.item_id,
        # Only what the page shows: the other fields may hold a gold label.
        "fields": {name: step.fields[name] for name in _seen_fields(pages) if name in step.fields},
        "version": step.version,
        "revision": step.revision,
        "answers": step.answers,
        "draft": step.draft,
        "guideline_gap": step.guideline_gap,
        "draft_guideline_gap": step.draft_guideline_gap,
        "stamp": step.stamp,
        "is_closed": step.is_closed,
        "is_current": step.is_current,
        "previous": step.previous,
        "following": step.following,
        "html": _task_frame(pages).around(pages.item(step.fields), questions),
    }


@lru_cache(2)
def _seen_fields(pages: Pages) -> list[str]:
    return sorted(seen_fields(pages.config))


@lru_cache(2)
def _task_frame(pages: Pages) -> Frame:
    return Frame(pages.render("annotate/item.html", item=GAP, questions=GAP))


def _page(step: PageStep, pages: Pages, viewer: str) -> dict[str, Any]:
    if step.standing and step.standing.question:
        fields = step.standing.question.fields
        questions = pages.questions(step.schemes, fields, viewer=viewer)
        html = pages.render("annotate/item.html", item=pages.item(fields), questions=questions, training=step.standing)
    else:
        html = pages.render(
            "annotate/sheet.html", page=step.page, questions=pages.questions(step.schemes, {}, viewer=viewer)
        )
    asked = list(answerable(step.schemes))
    return {
        "status": "page",
        "page": step.name,
        "type": step.page.type,
        "schemes": asked,
        "version": step.version,
        "html": html,
    }


def _done(step: Done, pages: Pages) -> dict[str, Any]:
    # An end page often holds the completion code in its text.
    end_pages = pages.config.end_pages if step.reason in ("finished", "cut_short") else ()
    farewells = [(page, pages.questions(page.annotation_schemes, {}, prefix=page.type)) for page in end_pages]
    return {
        "status": "done",
        "reason": step.reason,
        "completion_code": step.platform_return.code,
        "redirect_url": step.platform_return.url,
        "previous": step.previous,
        "html": pages.render("annotate/done.html", step=step, farewells=farewells),
    }
