"""The annotators whom an import names: checks their names, and gives them accounts."""

import unicodedata
from collections.abc import Iterable
from operator import attrgetter
from pathlib import Path
from typing import Any

from sqlalchemy import select

from ...problems import MAX_PROBLEMS, Problem, UserError, Warn
from ...store.tables.core import annotator
from ..context import Study, Transaction
from ..pacing import in_turns
from ..people import accounts
from ..refusals import Refusal
from .records import Imported


def check_annotators(study: Study, records: Iterable[Imported], path: Path, warn: Warn) -> None:
    """Raises `UserError` for a name that cannot be an account, or that would pass made answers off as a person's."""
    with study.reading() as tx:
        columns = annotator.c.name, annotator.c.is_model, annotator.c.source, annotator.c.excluded_at
        known = tx.execute(select(*columns)).all()
    is_model = {person.name: person.is_model for person in known}
    is_simulated = {person.name: person.source == "simulation" for person in known}
    counted = {person.name for person in known if person.excluded_at is None}
    spellings = {_folded(person.name): person.name for person in known}
    faults = []
    marks = dict.fromkeys(map(attrgetter("annotator", "model", "simulated", "excluded"), records))
    for name, model, simulated, excluded in marks:
        if not _is_a_name(name):
            faults.append(f"{name[:60]!r} is too long for an annotator's name, or holds a line break. Fix it.")
        elif is_model.setdefault(name, model) != model:
            fix = "Give the model another name" if model else "Pass --model, or give the person another name"
            faults.append(f"{name!r} is already the name of a {'person' if model else 'model'}. {fix}.")
        elif simulated and not is_simulated.setdefault(name, True):
            faults.append(f"{name!r} is simulated in the file, and a person in the study. Give one another name.")
        if (twin := spellings.setdefault(_folded(name), name)) != name:
            message = f"{twin!r} and {name!r} count as two annotators. If they are one, spell them alike."
            warn(Problem(message, path, severity="warning"))
        if excluded and name in counted:
            message = f"{name!r} is excluded in the file but not in the study, so their answers count."
            warn(Problem(message, path, severity="warning"))
    if faults:
        raise UserError(*(Problem(fault, path) for fault in (*faults[:MAX_PROBLEMS], "Nothing was imported.")))


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def _is_a_name(name: str) -> bool:
    try:
        return bool(accounts.clean_name(name))
    except Refusal:
        return False


def account(tx: Transaction, name: str, source: str, **columns: Any) -> int:
    """The id of the annotator of exactly this name, who is created with these columns if there is none."""
    known = tx.execute(select(annotator.c.id).where(annotator.c.name == name)).scalar()
    return int(known or accounts.create(tx, name, source, **columns).id)


def enrol(study: Study, records: Iterable[Imported], source: str) -> dict[str, int]:
    """Each annotator's id. Those whom the study lacks are made as their first record describes them."""
    first: dict[str, Imported] = {}
    for record in records:
        first.setdefault(record.annotator, record)
    people: dict[str, int] = {}
    for names in in_turns(study, list(first)):
        named = select(annotator.c.name, annotator.c.id).where(annotator.c.name.in_(names))
        with study.writing() as tx:
            known = set(tx.execute(named).scalars())
            new = [_person(tx, first[name], source) for name in names if name not in known]
            tx.execute_many(annotator.insert(), new)
            people |= {row.name: row.id for row in tx.execute(named)}
    return people


def _person(tx: Transaction, record: Imported, source: str) -> dict[str, Any]:
    return accounts.new_row(
        tx,
        record.annotator,
        "simulation" if record.simulated else source,
        is_model=record.model,
        excluded_at=tx.now if record.excluded else None,
        exclusion_reason="Excluded in the imported file" if record.excluded else None,
    )


def refuse_erased(tx: Transaction, names: dict[int, str]) -> None:
    """The accounts were made before the first batch, and the study has been open to others since."""
    if erased := names.keys() - tx.execute(select(annotator.c.id).where(annotator.c.id.in_(names))).scalars():
        raise UserError(
            f"{names[min(erased)]!r} was erased during this import, and the same file would bring their answers back. "
            "Import it without their rows, and then run `dissensus import CONFIG --accept-partial`."
        )
