"""Whether a config belongs to the study that a database holds.

A config has no id, and a lead may retitle, rename or move it. So it is the study's own if it lies where the last one
did, or else if it has the study's items and questions.
"""

import os
from contextlib import suppress
from itertools import islice
from pathlib import Path

from sqlalchemy import select

from ...config import StudyConfig, load_leniently
from ...problems import Problem, UserError
from ...store.database import Database
from ...store.tables.core import item
from ..context import Transaction
from ..digests import sha256_of
from .items import entries

_COMPARED_ITEMS = 500


def remember(tx: Transaction, config: StudyConfig) -> None:
    name, place = os.path.relpath(config.file, config.task_dir), _place(config)
    if (tx.state.config_name, tx.state.config_place) != (name, place):
        tx.set_state(config_name=name, config_place=place)


def hidden_place(tx: Transaction) -> str:
    """For a backup, which must know its config again without telling where the study's folder is."""
    place: str = tx.state.config_place or ""
    return sha256_of(place) if Path(place).is_absolute() else place


def is_same_study(tx: Transaction, stored: StudyConfig, written: StudyConfig, database: Database) -> bool:
    # A database in the config's folder was moved or copied with it. Any other may have been named by mistake.
    in_folder = database.file is not None and database.file.resolve().is_relative_to(written.task_dir)
    has_title = stored.annotation_task_name == written.annotation_task_name
    if tx.state.config_place in (_place(written), sha256_of(_place(written))):
        # In containers, every study's config has the same path.
        return in_folder or has_title or _has_items(tx, written) is not False
    if not has_title and _original_remains(tx, stored, written, in_folder):
        return False
    has_questions = bool(stored.schemes.keys() & written.schemes.keys())
    if (has_items := _has_items(tx, written)) is None:
        return has_title or (has_questions and in_folder)
    return has_items and (has_title or has_questions)


def require_same_study(tx: Transaction, stored: StudyConfig, written: StudyConfig, database: Database) -> None:
    if is_same_study(tx, stored, written, database):
        return
    if os.environ.get("DISSENSUS_DATABASE_URL"):
        own = "DISSENSUS_DATABASE_URL names that database, so unset it or give this study a database of its own."
    else:
        key = "database_url" if written.database_url else "output_annotation_dir"
        own = f"To give this study a database of its own, set another {key}."
    message = (
        f"{database} holds another study, '{stored.annotation_task_name}'. {own} "
        "If this config does replace that study's, run `dissensus apply` on it with --same-study."
    )
    raise UserError(Problem(message, written.file))


def _place(config: StudyConfig) -> str:
    return os.fsencode(config.file).decode(errors="replace")


def _original_remains(tx: Transaction, stored: StudyConfig, written: StudyConfig, in_folder: bool) -> bool:
    """A copy leaves the original where it was, and a file that was renamed or moved does not."""
    if tx.state.config_name is None:  # an earlier release did not record its config
        others = (file for file in written.file.parent.glob("*.y*ml") if file != written.file)
        return any(_title(file) == stored.annotation_task_name for file in others)
    places = [written.task_dir / tx.state.config_name, *([] if in_folder else [tx.state.config_place])]
    # `Path.is_file` raises where this user may not look.
    return any(os.path.isfile(place) and not written.file.samefile(place) for place in places)  # noqa: PTH113


def _title(file: Path) -> str | None:
    try:
        return load_leniently(file).annotation_task_name
    except UserError:
        return None


def _has_items(tx: Transaction, written: StudyConfig) -> bool | None:
    """Whether one of its first items is the study's, by id and by what it shows. None if it has none to read."""
    listed = {}
    with suppress(UserError):
        listed = {entry.key: entry.fields for entry in islice(entries(written, lambda _: None), _COMPARED_ITEMS)}
    if not listed:
        return None
    shown = written.shown_fields()
    stored = tx.execute(select(item.c.key, item.c.fields).where(item.c.key.in_(listed)))
    return any(all(fields.get(name) == listed[key].get(name) for name in shown) for key, fields in stored)
