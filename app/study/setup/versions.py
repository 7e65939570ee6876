"""Keeps each config that was served."""

import json
from typing import Any

from sqlalchemy import select

from ...config import StudyConfig
from ...store.tables.core import config_version
from ..context import Transaction, Version
from . import changes

# Left out of the record: where the study runs, and keys that hold secrets or people's names.
_UNRECORDED: dict[str, Any] = {
    **dict.fromkeys(("host", "port", "public_url", "database_url", "admin_api_key", "oidc", "crowdsourcing"), True),
    **dict.fromkeys(("task_dir", "data_files", "output_annotation_dir", "media_directory"), True),
    **dict.fromkeys(("base_css", "header_logo", "export_dir", "user_config", "user_roles"), True),
    "per_annotator_quota": {"by_user"},
    "adjudication": {"adjudicator_users"},
    "training": {"data_file"},
    "attention_checks": {"items_file"},
    "gold_standards": {"items_file"},
}


def record(tx: Transaction) -> Version:
    """The version of the transaction's config. A new one is stored, and the answers are carried over to it."""
    settings, guidelines = _settings(tx.config), _guidelines(tx.config)
    last = tx.execute(select(config_version).order_by(config_version.c.id.desc())).first()
    if last and last.config == settings:
        return Version(last.id, last.guideline_version)
    number = last.guideline_version + (last.guidelines != guidelines) if last else 1
    row = {"config": settings, "guidelines": guidelines, "guideline_version": number, "created_at": tx.now}
    tx.version = Version(tx.execute(config_version.insert().returning(config_version.c.id), row).scalar_one(), number)
    if last:
        changes.carry_over(tx, last.config["meaning"])
        tx.changed()
    return tx.version


def _settings(config: StudyConfig) -> dict[str, Any]:
    keys = json.loads(config.model_dump_json(exclude=_UNRECORDED, exclude_defaults=True))
    return {"keys": keys, "meaning": changes.meaning(config)}


def _guidelines(config: StudyConfig) -> str:
    pages = [page.content for page in config.phases if page.type == "instructions"]
    return "\n\n".join(text for text in (*pages, config.annotation_instructions) if text)
