"""The one way to change a study's definition, its roster and the items of its data files: whole, or not at all."""

import math
import time
from collections.abc import Callable
from contextlib import closing
from typing import NamedTuple

from sqlalchemy import func, select
from sqlalchemy.exc import DatabaseError

from ...config import StudyConfig
from ...config.definition import definition_of, roster_of, settings_of
from ...problems import Problem, Unavailable, UserError, Warn
from ...store.database import Database
from ...store.migrating import holds_study, migrate
from ...store.scratch import migrated_copy
from ...store.tables.core import ItemKind, ItemSource, State, assignment, item
from ..answers import round_records
from ..context import Progress, Study, Transaction, defining
from ..work import shares, slots
from . import check_items, differences, identity, items, versions
from .corrections import Choice
from .items import Listing
from .opening import database_of, mark_left_behind, refuse_left_behind
from .reading_ahead import read_ahead

_ITEM_COUNT = select(func.count()).where(item.c.kind == ItemKind.REGULAR, ~item.c.retired)


class Plan(NamedTuple):
    changes: list[str]
    """A sentence for each thing that changes, and for whom it touches. Empty if the study is as the config says."""
    n_items: int
    new_adjudicators: tuple[str, ...]


class Applied(NamedTuple):
    study: Study
    plan: Plan


def apply(
    config: StudyConfig,
    *,
    same_study: bool = False,
    correct: Choice | None = None,
    warn: Warn = lambda _: None,
    progress: Progress = lambda step, share: None,
    before_commit: Callable[[Plan], None] = lambda _: None,
    clock: Callable[[], float] = time.time,
) -> Applied:
    """Create or update the study. A bad file or a refused change leaves it as it was.

    `before_commit` hears the plan while nothing is in force yet, and may raise to stop it.
    """
    database = database_of(config)
    try:
        migrate(database)
        with (
            read_ahead(items.listing(config, warn), database, progress) as listing,
            defining(database, config, clock()) as tx,
        ):
            refuse_left_behind(tx, config, database)
            plan = _apply(tx, database, listing, same_study, correct, warn, progress)
            before_commit(plan)
            token = tx.state.token
        try:
            mark_left_behind(config, database, token)
        except (UserError, Unavailable, DatabaseError):  # the change is made, and the study does not need that file
            message = "The dissensus.db here is not in use, and could not be marked as out of date. Move it away."
            warn(Problem(message, config.output_annotation_dir, severity="warning"))
        return Applied(Study(settings_of(config), database, clock), plan)
    except BaseException:
        database.close()
        raise


def plan(
    config: StudyConfig,
    *,
    same_study: bool = False,
    correct: Choice | None = None,
    progress: Progress = lambda step, share: None,
) -> Plan | None:
    """What `apply` would do or refuse, found by doing it to a copy. None if there is no study yet."""
    with closing(database_of(config)) as database:
        if not holds_study(database):
            return None
        with closing(migrated_copy(database, progress)) as copy, defining(copy, config, time.time()) as tx:
            refuse_left_behind(tx, config, database)
            listing = items.listing(config, lambda _: None)
            return _apply(tx, database, listing, same_study, correct, lambda _: None, progress)


def require_items(n_items: int) -> None:
    if not n_items:
        raise UserError(
            "This study has no items. List a file of items under data_files in the config, "
            "or make them from a table of labels with `dissensus import CONFIG TABLE --add-items`."
        )


def _apply(
    tx: Transaction,
    database: Database,
    listing: Listing,
    same_study: bool,
    correct: Choice | None,
    warn: Warn,
    progress: Progress,
) -> Plan:
    config, before = tx.config, versions.stored_config(tx, tx.config)
    if before and not same_study:
        identity.require_same_study(tx, before, config, database)
    identity.remember(tx, config)
    working = _people_with_an_item_open(tx)
    tx.version = versions.store(tx, config)
    round_records.follow_definition(tx)
    found = [] if before else ["Creates the study."]
    if before and (keys := versions.changed_keys(before, config)):
        from . import changes  # with much of the analysis, which a plain restart does not need

        found += differences.between(definition_of(before), definition_of(config)) or [f"Changes {', '.join(keys)}."]
        found += changes.carry_over(tx, before)
    versions.store_roster(tx, config)
    if before and roster_of(before) != roster_of(config):
        found.append("Changes the listed people or the completion codes.")
    found += _load_items(tx, listing, correct, warn, progress)
    if found and before and (returned := shares.trim(tx)):
        found.append(f"Reserved items that no longer fit a quota, and are taken back: {returned:,}.")
    if found and before:
        tx.changed()
        tx.audit("command line", "apply", version=tx.version.id, changes=found)
    if before and config.is_paid and not before.is_paid:
        found += _work_for_workers(tx)
    if found and working:
        found.append("1 person has an item open." if working == 1 else f"{working:,} people have an item open.")
    listed = tuple(name for name in config.adjudication.adjudicator_users if not (before and before.adjudicates(name)))
    return Plan(found, _count_items(tx), listed)


def _work_for_workers(tx: Transaction) -> list[str]:
    """The answers so far fill places too, and only the open round's items are handed out."""
    room, share = slots.room(tx), tx.config.max_annotations_per_user
    if not room:
        return [
            f"Every item of round {tx.state.round} has its answers already, so paid workers will be turned away. "
            "Add items or open a new round before you send them."
        ]
    sentence = f"Items of round {tx.state.round} that paid workers can get: {len(room):,}."
    if (answers := sum(room)) == math.inf:
        return [sentence]
    workers = max(math.ceil(answers / (share or answers)), *room)
    return [f"{sentence} Answers still needed: {answers:,}. Places to open on the platform: {workers:,}."]


def _load_items(tx: Transaction, listing: Listing, correct: Choice | None, warn: Warn, progress: Progress) -> list[str]:
    found = []
    if not tx.config.data_files:
        _refuse_file_items(tx)
    if reloaded := tx.state.data_digest != listing.digest:
        found += items.load(tx, listing.batches, progress, correct)
        tx.set_state(data_digest=listing.digest)
    found += check_items.load(tx, warn)
    if reloaded or tx.state.queue_digest != slots.queue_digest(tx.config):
        progress("Laying out the queue", None)
        slots.lay_out(tx)
    return found


def _count_items(tx: Transaction) -> int:
    """The first round has every item, and its count is kept, which spares a restart reading them all."""
    return int(tx.state.item_count if tx.state.round == 1 else tx.execute(_ITEM_COUNT).scalar_one())


def _people_with_an_item_open(tx: Transaction) -> int:
    is_open = (assignment.c.state == State.HELD) & assignment.c.shown_at.is_not(None)
    return int(tx.execute(select(func.count(assignment.c.annotator_id.distinct())).where(is_open)).scalar_one())


def _refuse_file_items(tx: Transaction) -> None:
    """A config that has lost its data_files is far likelier than a wish to retire every item."""
    if count := tx.execute(_ITEM_COUNT.where(item.c.source == ItemSource.FILE)).scalar_one():
        raise UserError(
            f"The config lists no data_files, so the {count:,} items that came from them would be retired. "
            "List the files again, or start a new study by changing output_annotation_dir."
        )
