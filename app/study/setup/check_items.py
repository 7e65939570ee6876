"""Loads the items that have a right answer: training questions, attention checks and gold items."""

import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import select

from ...config import StudyConfig
from ...formats.items import read_items
from ...formats.label_tables import as_text, decode_cell
from ...formats.text import Warn
from ...problems import Problem, UserError, did_you_mean
from ...schemes.base import InvalidAnswer
from ...store.tables.core import ItemKind, item
from ..context import Transaction
from ..work.marking import EXPECTED_FIELD, expected_value


class CheckItem(NamedTuple):
    kind: ItemKind
    key: str
    fields: dict[str, Any]
    file: Path | None = None
    line: int | None = None


def read(config: StudyConfig, warn: Warn) -> list[CheckItem]:
    """With their right answers in canonical form. Raises `UserError` for any that could never be passed."""
    checks: dict[str, CheckItem] = {}
    problems = []
    for check in _written(config, warn):
        faults = list(_canonicalise(config, check))
        if check.key in checks:
            faults.append("its id is already used. Give each its own.")
        checks[check.key] = check
        name = check.fields[config.item_properties.id_key]
        problems += [Problem(f"The {check.kind} item '{name}': {fault}", check.file, check.line) for fault in faults]
    questions = sum(check.kind == ItemKind.TRAINING for check in checks.values())
    needed = config.training.passing_criteria.min_correct or 1
    if config.training.enabled and needed > questions:
        message = f"Passing needs {needed} right answers, of {questions} questions. Add some, or lower min_correct."
        problems.append(Problem(message, config.training.data_file))
    if problems:
        raise UserError(*problems)
    return list(checks.values())


def load(tx: Transaction, warn: Warn) -> None:
    tx.execute(item.update().where(item.c.alias > "").values(retired=True))
    for check in read(tx.config, warn):
        stored = tx.execute(select(item.c.id, item.c.kind).where(item.c.key == check.key)).first()
        if stored and stored.kind != check.kind:
            message = f"The id '{check.key}' already belongs to a {stored.kind} item. Give this one its own."
            raise UserError(Problem(message, check.file, check.line))
        if stored:
            tx.execute(item.update().where(item.c.id == stored.id).values(fields=check.fields, retired=False))
        else:
            row = {"key": check.key, "kind": check.kind, "fields": check.fields, "alias": _disguise(tx)}
            tx.execute(item.insert().values(round=tx.state.round, digest="", **row))
    for row_id, alias in tx.execute(select(item.c.id, item.c.alias).where(item.c.alias > "")).all():
        if _is_key(tx, alias):  # an item that was added since has this id
            tx.execute(item.update().where(item.c.id == row_id).values(alias=_disguise(tx)))


def _written(config: StudyConfig, warn: Warn) -> Iterator[CheckItem]:
    names, attention = config.item_properties, config.attention_checks
    if attention.enabled:
        for number, fields in enumerate(attention.items, 1):
            key = as_text(fields.get(names.id_key, f"attention_{number}"))
            yield CheckItem(ItemKind.ATTENTION, key, {**fields, names.id_key: key})
    files = {
        ItemKind.ATTENTION: attention.enabled and attention.items_file,
        ItemKind.GOLD: config.gold_standards.enabled and config.gold_standards.items_file,
        ItemKind.TRAINING: config.training.enabled and config.training.data_file,
    }
    for kind, file in files.items():
        for key, fields, line in _read_file(file, config, warn) if file else ():
            # Training often reuses real items, ids and all.
            yield CheckItem(kind, f"training:{key}" if kind == ItemKind.TRAINING else key, fields, file or None, line)


def _read_file(file: Path, config: StudyConfig, warn: Warn) -> Iterator[tuple[str, dict[str, Any], int]]:
    """These files may say `id` and `text` whatever the study's own items call them."""
    id_key, text_key = config.item_properties.id_key, config.item_properties.text_key
    try:
        records = list(read_items(file, id_key=id_key, text_key=text_key, warn=lambda _: None))
    except UserError:
        records = list(read_items(file, id_key="id", text_key="text", warn=warn))
    for key, fields, line in records:
        yield key, {text_key: fields.get("text", ""), **fields, id_key: key}, line


def _canonicalise(config: StudyConfig, check: CheckItem) -> Iterator[str]:
    """Rewrite the item's right answers in place, and yield what is wrong with them."""
    field = EXPECTED_FIELD[check.kind]
    written = decode_cell(check.fields.get(field))
    if not isinstance(written, dict):
        yield f"it needs '{field}', such as {{\"{next(iter(config.schemes))}\": ANSWER}}."
        return
    trained = config.training.annotation_schemes if check.kind == ItemKind.TRAINING else ()
    check.fields[field] = expected = {}
    for name, value in written.items():
        if name not in config.schemes:
            yield f"there is no scheme '{name}'.{did_you_mean(name, config.schemes) or ' Name one of the config.'}"
        elif name in (trained or config.schemes):
            try:
                expected[name] = expected_value(config.schemes[name].for_item(check.fields), value)
            except InvalidAnswer as error:
                yield f"its answer to '{name}' cannot be given. {error}"


def _disguise(tx: Transaction) -> str:
    """An unused id of the same shape as the real ones."""
    regular = select(item.c.key).where(item.c.kind == ItemKind.REGULAR)
    model = random.choice(tx.execute(regular.limit(100)).scalars().all())
    while True:
        for _ in range(20):
            alias = re.sub(r"\d(?=\d{0,2}(?!\d))", lambda _: str(random.randrange(10)), model)
            if not _is_key(tx, alias) and not tx.execute(select(item.c.id).where(item.c.alias == alias)).first():
                return alias
        model += "0"


def _is_key(tx: Transaction, text: str) -> bool:
    return tx.execute(select(item.c.id).where(item.c.key == text)).first() is not None
