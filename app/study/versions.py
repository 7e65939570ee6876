"""Keeps each config that was served."""

import json

from sqlalchemy import select

from ..store.tables.core import config_version
from .context import Transaction, Version

# Where a study runs says nothing about what its annotators saw.
_DEPLOYMENT_KEYS = {"host", "port", "public_url", "database_url", "admin_api_key", "task_dir", "output_annotation_dir"}


def record(tx: Transaction) -> Version:
    """The version of the transaction's config, which is stored if it differs from the last one."""
    config = tx.config
    dumped = config.model_dump_json(exclude=_DEPLOYMENT_KEYS | {"data_files"}, exclude_defaults=True)
    settings, guidelines = json.loads(dumped), config.annotation_instructions
    last = tx.execute(select(config_version).order_by(config_version.c.id.desc())).first()
    if last and last.config == settings:
        return Version(last.id, last.guideline_version)
    number = last.guideline_version + (last.guidelines != guidelines) if last else 1
    row = {"config": settings, "guidelines": guidelines, "guideline_version": number, "created_at": tx.now}
    tx.changed()
    return Version(tx.execute(config_version.insert().returning(config_version.c.id), row).scalar_one(), number)
