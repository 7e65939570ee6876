"""Imports a Potato output folder: labels, checks, surveys and decisions."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Literal, NamedTuple

from sqlalchemy import select

from ...batches import batched
from ...config import StudyConfig
from ...config.phases import Phase
from ...formats.potato import Output, Saved, SavedDecision
from ...schemes.form import Answers, InvalidAnswers, answerable, parse_answers
from ...store.tables.core import ItemKind, annotator, item, page_answer, page_visit
from ..adjudication import adjudication
from ..adjudication.adjudication import ImportedDecision
from ..answers.unfinished_imports import Run
from ..context import Progress, Record, Study, Transaction
from ..imports import importing
from ..imports.annotators import account
from ..imports.importing import ImportCounts
from ..imports.records import Imported
from ..pacing import paced
from ..work import marking
from .values import UNTOUCHED, Finding, Form, is_midpoint, read_form, read_marks

NO_ITEM = "The study has no item or page with this id."
BARRED = "This does not pass the page, so they are asked again. If it is consent, reconsider their labels."
OTHER_TUPLES = "Potato drew other tuples under the same ids, so its answers are about other items."


class PageAnswers(NamedTuple):
    annotator: str
    page: str
    answers: Answers


@dataclass
class Plan:
    """All that an output folder holds, checked against the study. Making it writes nothing."""

    skip_doubtful: bool
    link_parameters: dict[str, dict[str, str]]
    records: list[Imported] = field(default_factory=list)
    pages: list[PageAnswers] = field(default_factory=list)
    decisions: list[ImportedDecision] = field(default_factory=list)
    findings: list[tuple[Saved, Finding]] = field(default_factory=list)

    def settle(self, saved: Saved, form: Form) -> Answers:
        """Note a form's findings, and give the answers that are to be stored."""
        self.findings += [(saved, finding) for finding in form.findings]
        flagged = {finding.scheme for finding in form.findings} if self.skip_doubtful else set()
        kept = {name: value for name, value in form.answers.items() if name not in flagged}
        # "None of these" is inferred from the other answers, so it falls with them.
        return {} if flagged and all(value == [] for value in kept.values()) else kept

    def count(self, status: Literal["doubtful", "invalid"]) -> int:
        return sum(finding.status == status for _, finding in self.findings)

    def leave_out(self, saved: Saved, why: str) -> None:
        self.findings.append((saved, Finding("invalid", "", saved.slots, why)))


class Stored(NamedTuple):
    labels: ImportCounts
    pages: int
    decisions: int


def plan(study: Study, output: Output, *, skip_doubtful: bool = False) -> Plan:
    config, found = study.config, Plan(skip_doubtful, output.link_parameters)
    keys = {saved.key for saved in output.items} | {decision.about.key for decision in output.decisions}
    with study.reading() as tx:
        known = select(item.c.key, item.c.id, item.c.kind, item.c.fields).where(item.c.kind != ItemKind.TRAINING)
        items = {row.key: row for some in batched(keys) for row in tx.execute(known.where(item.c.key.in_(some)))}
    for saved in output.items:
        if saved.key not in items:
            _add_page(found, config, saved, _old_page(config, saved.key))
        elif saved.key.startswith("bws_tuple_") and config.bws_config:
            found.leave_out(saved, OTHER_TUPLES)
        else:
            _add_item(found, config, saved, items[saved.key])
    pages = {page.name: page for page in config.phases}
    for saved in output.pages:
        _add_page(found, config, saved, pages.get(saved.key))
    for decision in output.decisions:
        if decision.about.key in items:
            found.decisions += _decisions(found, config, decision, items[decision.about.key])
        else:
            found.leave_out(decision.about, NO_ITEM)
    return found


def _add_item(found: Plan, config: StudyConfig, saved: Saved, about: Record) -> None:
    form = read_form(config.schemes, about.fields, saved)
    answers = found.settle(saved, form)
    record = Imported(about.id, saved.annotator, answers, submitted_at=saved.time, seconds=saved.seconds)
    record.withdrawn = frozenset(form.answers.keys() - answers.keys())
    if about.kind != ItemKind.REGULAR:
        record.passed = marking.is_right(config.schemes, about.kind, about.fields, answers)
    if form.answers:
        found.records.append(record)


def _old_page(config: StudyConfig, key: str) -> Phase | None:
    """1.x saved a page as an item whose id is its HTML file's name, which may start with the study's."""
    alike = [page for page in config.phases if key.endswith("html") and PurePath(key).stem.endswith(page.name)]
    return max(alike, key=lambda page: len(page.name), default=None)


def _add_page(found: Plan, config: StudyConfig, saved: Saved, page: Phase | None) -> None:
    if not (saved.slots or saved.spans):
        return
    if page is None:
        found.leave_out(saved, NO_ITEM)
        return
    answers = found.settle(saved, read_form(answerable(page.annotation_schemes), {}, saved))
    if _is_barred(page, answers):
        found.leave_out(saved, BARRED)
    elif answers:
        found.pages.append(PageAnswers(saved.annotator, page.name, answers))


def _is_barred(page: Phase, answers: Answers) -> bool:
    """An unfinished survey is kept as it is, but consent must be whole and a required label chosen."""
    try:
        parse_answers(page.annotation_schemes, answers, {})
    except InvalidAnswers as invalid:
        return page.type == "consent" or any(error.key == "answer_required_label" for error in invalid.errors.values())
    return False


def _decisions(found: Plan, config: StudyConfig, decision: SavedDecision, about: Record) -> Iterator[ImportedDecision]:
    form = Form({name: scheme.for_item(about.fields) for name, scheme in config.schemes.items()}, about.fields)
    for name, raw in decision.values.items():
        form.accept(name, raw)
        if name in form.answers and is_midpoint(form.schemes[name], form.answers[name]):
            form.doubt(name, UNTOUCHED)
    saved = decision.about
    read_marks(form, saved)
    grounds = decision.notes, decision.causes, decision.confidence
    for name, value in found.settle(saved, form).items():
        yield ImportedDecision(about.id, name, value, saved.annotator or None, *grounds, saved.seconds, saved.time)


def store(study: Study, found: Plan, run: Run, progress: Progress) -> Stored:
    """Safe to repeat. Decisions come last, since they rest on the answers."""
    labels = importing.store(study, found.records, run, progress=progress)
    by_name: dict[str, list[PageAnswers]] = {record.annotator: [] for record in found.records if record.answers}
    labellers = set(by_name)
    for given in found.pages:
        by_name.setdefault(given.annotator, []).append(given)
    pages = 0
    for names in paced(study, batched(by_name, 200)):
        with study.writing() as tx:
            for name in names:
                person = account(tx, name, "import")
                pages += _store_pages(tx, person, by_name[name], has_labels=name in labellers)
                if name in found.link_parameters:
                    unlinked = annotator.update().where(annotator.c.id == person, annotator.c.link_parameters.is_(None))
                    tx.execute(unlinked.values(link_parameters=found.link_parameters[name]))
    return Stored(labels, pages, adjudication.import_decisions(study, found.decisions))


def _store_pages(tx: Transaction, person: int, given: Iterable[PageAnswers], *, has_labels: bool) -> int:
    """Store the pages that the person has not passed here, and count them."""
    visited = set(tx.execute(select(page_visit.c.page).where(page_visit.c.annotator_id == person)).scalars())
    new = {each.page: each.answers for each in given if each.page not in visited}
    for page, answers in new.items():
        rows = ({"scheme": scheme, "value": value} for scheme, value in answers.items())
        tx.execute_many(page_answer.insert().values(annotator_id=person, page=page), rows)
    # Potato records no visit to a page that asks nothing, but nobody reached the items without one.
    unasking = {page.name for page in tx.config.pages_before if has_labels and not answerable(page.annotation_schemes)}
    visits = ({"page": page} for page in sorted(new.keys() | (unasking - visited)))
    tx.execute_many(page_visit.insert().values(annotator_id=person, created_at=tx.now), visits)
    if new:
        tx.changed()
    return len(new)
