"""Opens a config's database, and brings it in step with the config and the item files."""

import os
import time
from collections.abc import Callable
from dataclasses import replace

from sqlalchemy import URL, select

from ..config import StudyConfig
from ..problems import UserError, Warn
from ..store.database import Database
from ..store.migrating import migrate
from ..store.tables.core import config_version
from .context import Progress, Study, Version
from .setup import check_items, items, versions
from .work import slots


def database_of(config: StudyConfig) -> Database:
    configured = config.database_url.get_secret_value() if config.database_url else None
    default = URL.create("sqlite", database=str(config.output_annotation_dir / "dissensus.db"))
    return Database(os.environ.get("DISSENSUS_DATABASE_URL") or configured or default)


def open_study(config: StudyConfig) -> Study:
    """The study as it was last started. Later edits to the config or the item files are not applied to it."""
    database = database_of(config)
    latest = None
    if database.file is None or database.file.exists():
        migrate(database)
        with database.reading() as connection:
            latest = connection.execute(select(config_version).order_by(config_version.c.id.desc())).first()
    if latest is None:
        database.close()
        raise UserError(f"There is no study in {database} yet. Run `dissensus start` or `dissensus import` first.")
    return Study(config, database, Version(latest.id, latest.guideline_version))


def sync_study(
    config: StudyConfig,
    *,
    warn: Warn = lambda _: None,
    progress: Progress = lambda step, share: None,
    clock: Callable[[], float] = time.time,
) -> Study:
    """Create or update the study. It is all or nothing: a bad file or a refused change leaves it as it was."""
    database = database_of(config)
    try:
        migrate(database)
        study = Study(config, database, Version(0, 0), clock)
        data_digest = items.data_digest(config)
        with study.writing() as tx:
            version = versions.record(tx)
            reloaded = tx.state.data_digest != data_digest
            if reloaded:
                items.load(tx, warn, progress)
                tx.set_state(data_digest=data_digest)
            check_items.load(tx, warn)
            if reloaded or tx.state.queue_digest != slots.queue_digest(config):
                progress("Laying out the queue", None)
                slots.lay_out(tx)
    except BaseException:
        database.close()
        raise
    return replace(study, version=version)
