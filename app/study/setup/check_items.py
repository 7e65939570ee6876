"""Loads the items that have a right answer: training questions, attention checks and gold items."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import normalize

from sqlalchemy import select

from ...config import StudyConfig
from ...formats.cells import as_text, decode_cell
from ...formats.items import read_items
from ...formats.tables import list_names
from ...problems import Problem, UserError, Warn, did_you_mean, gathering
from ...schemes.base import InvalidAnswer, Scheme
from ...section import Hazard
from ...store.tables.core import ItemKind, item
from ..context import Transaction
from ..item_fields import seen_fields
from ..work.aliases import disguise
from ..work.marking import EXPECTED_FIELD, expected_value
from .blank_items import is_blank, visible_fields
from .items import mark_outdated


class CheckItem(NamedTuple):
    kind: ItemKind
    key: str
    fields: dict[str, Any]
    file: Path | None = None
    line: int | None = None


def read(config: StudyConfig, problems: list[Problem], unsound: Collection[str] = ()) -> list[CheckItem]:
    """With their right answers in canonical form, and an error in `problems` for each that could never be passed.

    Answers to the `unsound` schemes are not looked at.
    """
    checks: dict[str, CheckItem] = {}
    shown = visible_fields(config)
    for check in _written(config, problems):
        faults = list(_canonicalise(config, check, unsound))
        if check.key in checks:
            faults.append("its id is already used. Give each its own.")
        checks[check.key] = check
        name = check.fields[config.item_properties.id_key]
        problems += [Problem(f"The {check.kind} item '{name}': {fault}", check.file, check.line) for fault in faults]
        if shown and is_blank(check.fields, shown):
            message = f"The {check.kind} item '{name}' would show nothing. Give it {list_names(sorted(shown))}."
            problems.append(Problem(message, check.file, check.line))
    questions = sum(check.kind == ItemKind.TRAINING for check in checks.values())
    needed = config.training.passing_criteria.min_correct or 1
    if 0 < questions < needed:
        message = f"Passing needs {needed} right answers, of {questions} questions. Add some, or lower min_correct."
        problems.append(Problem(message, config.training.data_file))
    written = sum(check.kind == ItemKind.ATTENTION for check in checks.values())
    limits = config.attention_checks.failure_handling
    if config.is_paid and "block_threshold" in limits.model_fields_set and 0 < written < limits.block_threshold:
        message = (
            f"Nobody can fail the attention checks: block_threshold is {limits.block_threshold}, and the number of "
            f"checks is {written}. Lower block_threshold, or write more checks."
        )
        problems.append(Hazard(message, config.attention_checks.items_file or config.file))
    return list(checks.values())


def taken_id(check: CheckItem, by: str) -> Problem:
    message = f"The id '{check.key}' already belongs to a {by} item. Give this one its own."
    return Problem(message, check.file, check.line)


def load(tx: Transaction, warn: Warn) -> list[str]:
    """Says what changed."""
    problems: list[Problem] = []
    checks = read(tx.config, problems)
    # Checks that fail nobody must not keep a study's answers from being imported.
    problems = [replace(each, severity="warning") if isinstance(each, Hazard) else each for each in problems]
    if any(problem.severity == "error" for problem in problems):
        raise UserError(*problems)
    for problem in problems:
        warn(problem)
    is_check = item.c.original_id.is_(None) & (item.c.alias > "")
    before = {row.key: row.fields for row in tx.execute(select(item).where(is_check, ~item.c.retired))}
    tx.execute(item.update().where(is_check).values(retired=True))
    for check in checks:
        stored = tx.execute(select(item.c.id, item.c.kind, item.c.fields).where(item.c.key == check.key)).first()
        if stored and stored.kind != check.kind:
            raise UserError(taken_id(check, stored.kind))
        if stored:
            tx.execute(item.update().where(item.c.id == stored.id).values(fields=check.fields, retired=False))
            if any(stored.fields.get(name) != check.fields.get(name) for name in seen_fields(tx.config)):
                mark_outdated(tx, stored.id)
        else:
            row = {"key": check.key, "kind": check.kind, "fields": check.fields, "alias": disguise(tx, check.key)}
            tx.execute(item.insert().values(round=tx.state.round, digest="", **row))
    renew_aliases(tx)
    after = {check.key: check.fields for check in checks}
    differing = sum(before.get(key) != after.get(key) for key in before | after)
    return [f"Checks and training questions added, edited or retired: {differing:,}."] if differing else []


def renew_aliases(tx: Transaction) -> None:
    """Call after adding items, since one of them may have the id by which annotators know a check."""
    owner = item.alias()
    clashing = select(item.c.key).where(
        item.c.alias > "", select(owner.c.id).where(owner.c.key == item.c.alias).exists()
    )
    for key in tx.execute(clashing).scalars().all():
        tx.execute(item.update().where(item.c.key == key).values(alias=disguise(tx, key)))


def _written(config: StudyConfig, problems: list[Problem]) -> Iterator[CheckItem]:
    names, attention = config.item_properties, config.attention_checks
    if attention.enabled:
        for number, fields in enumerate(attention.items, 1):
            key = as_text(fields.get(names.id_key, f"attention_{number}"))
            yield CheckItem(ItemKind.ATTENTION, key, {**fields, names.id_key: key})
    files = (
        (ItemKind.ATTENTION, attention.enabled, attention.items_file),
        (ItemKind.GOLD, config.gold_standards.enabled, config.gold_standards.items_file),
        (ItemKind.TRAINING, config.training.enabled, config.training.data_file),
    )
    for kind, enabled, file in files:
        if enabled and file:
            with gathering(problems):
                yield from _read_file(kind, file, config, problems.append)


def _read_file(kind: ItemKind, file: Path, config: StudyConfig, warn: Warn) -> Iterator[CheckItem]:
    """These files may say `id` and `text` whatever the study's own items call them."""
    id_key, text_key = config.item_properties.id_key, config.item_properties.text_key
    names = ("id", "text", EXPECTED_FIELD[kind], "explanation")
    records = list(read_items(file, id_key=id_key, text_key=text_key, warn=warn, known_names=names))
    if not records and kind == ItemKind.TRAINING:
        raise UserError(Problem("Training has no questions. Add some.", file))
    for key, fields, line in records:
        # Training often reuses real items, ids and all.
        own_key = f"training:{key}" if kind == ItemKind.TRAINING else key
        yield CheckItem(kind, own_key, {text_key: fields.get("text", ""), **fields, id_key: key}, file, line)


def _canonicalise(config: StudyConfig, check: CheckItem, unsound: Collection[str]) -> Iterator[str]:
    """Rewrite the item's right answers in place, and yield what is wrong with them."""
    field = EXPECTED_FIELD[check.kind]
    written = _by_scheme(config, decode_cell(check.fields.get(field)))
    if not written:
        if not unsound:
            yield f"it needs '{field}', such as {{\"{next(iter(config.schemes))}\": ANSWER}}."
        return
    trained = config.training.annotation_schemes if check.kind == ItemKind.TRAINING else ()
    check.fields[field] = expected = {}
    for name, value in written.items():
        if name not in config.schemes:
            hint = did_you_mean(name, config.schemes) or f" Use one of: {', '.join(config.schemes)}."
            yield f"there is no scheme '{name}'.{hint}"
        elif config.schemes[name].turn_level:
            yield f"'{name}' is asked of each turn, so it cannot be marked. Check a question about the whole item."
        elif name in (trained or config.schemes) and name not in unsound:
            try:
                scheme = config.schemes[name].for_item(check.fields)
                value = scheme.relabel(value, _renames_in_any_case(scheme, value))
                expected[name] = expected_value(scheme, _label(scheme, value) or value)
            except InvalidAnswer as error:
                yield f"its answer to '{name}' cannot be given. {error}"


def _renames_in_any_case(scheme: Scheme, written: Any) -> dict[str, str]:
    """So that a check's file may go on saying a label's old name, spelled as it was."""
    renames = {old.casefold(): new for old, new in scheme.renames().items()}
    labels = {label for variable in scheme.variables() for label in variable.labels}
    spellings = (as_text(each) for each in (written if isinstance(written, list) else [written]))
    return scheme.renames() | {
        one: renames[one.casefold()]
        for one in spellings
        if one.casefold() in renames.keys() - labels and one not in labels
    }


def _by_scheme(config: StudyConfig, written: Any) -> dict[str, Any]:
    """A bare answer, as in a spreadsheet's cell, is for the only scheme, or for the only one that has such a label."""
    if isinstance(written, dict):
        return written
    only = len(config.schemes) == 1
    fitting = [
        name
        for name, scheme in config.schemes.items()
        if only or _label(scheme, written) or as_text(written) in scheme.renames()
    ]
    return {fitting[0]: written} if as_text(written) and len(fitting) == 1 else {}


def _label(scheme: Scheme, written: Any) -> str | None:
    """The label that this spells, whatever its case, its outer spaces and the encoding of its accents."""

    def plain(text: Any) -> str:
        return normalize("NFC", as_text(text)).strip().casefold()

    labels = [label for variable in scheme.variables() for label in variable.labels]
    return written if written in labels else next((label for label in labels if plain(label) == plain(written)), None)
