"""Checks a config and every file that it names, and finds what applying it would do. It writes nothing."""

from dataclasses import dataclass, field
from pathlib import Path

from ...config import InvalidConfig, StudyConfig, load_config
from ...config.draft import Draft
from ...problems import Problem, Unavailable, UserError, gathering
from ...schemes.base import Fields
from ...store.tables.core import ItemKind
from . import applying, blank_items, check_items, display_checks
from .check_items import CheckItem
from .corrections import Choice
from .items import entries

_ITEM_KEYS = {"data_files", "item_properties", "bws_config", "compare", "instance_display", "html_layout"}


@dataclass
class Findings:
    problems: list[Problem] = field(default_factory=list)
    items: int | None = None
    schemes: int | None = None
    changes: list[str] | None = None
    """None if there is no study yet, or if the config cannot be applied."""


def inspect(path: Path, *, same_study: bool = False, correct: Choice | None = None) -> Findings:
    found = Findings()
    with gathering(found.problems):
        try:
            draft = Draft(load_config(path, found.problems.append, collecting=True))
            found.schemes = len(draft.config.schemes)
        except InvalidConfig as invalid:
            found.problems += invalid.problems
            draft = invalid.draft
        files = inspect_files(draft)
        found.problems += files.problems
        found.items = files.items
        if not any(problem.severity == "error" for problem in found.problems):
            if plan := _plan(draft.config, same_study, correct):
                found.changes, found.items = plan.changes, plan.n_items
            applying.require_items(found.items or 0)
    return found


def _plan(config: StudyConfig, same_study: bool, correct: Choice | None) -> applying.Plan | None:
    try:
        return applying.plan(config, same_study=same_study, correct=correct)
    except Unavailable as error:
        raise UserError(f"The files are sound, but they cannot be compared with the stored study. {error}") from None


def inspect_files(draft: Draft) -> Findings:
    """The files of items and of checks, as far as the keys that describe them are sound."""
    config, found = draft.config, Findings()
    checks: list[CheckItem] = []
    in_checks: list[Problem] = []
    if not draft.unsound_keys & {"item_properties", "annotation_schemes"} and config.schemes:
        checks = check_items.read(config, in_checks, unsound=draft.unsound_schemes)
    if not draft.unsound_keys & _ITEM_KEYS and config.data_files:
        with gathering(found.problems):
            blank_items.refuse(config)
            found.items = _read_items(config, checks, found.problems)
            found.problems += _too_few_checks(config, checks, found.items)
            found.problems += _unreachable_threshold(config, checks, found.items)
    found.problems += in_checks
    return found


def _read_items(config: StudyConfig, checks: list[CheckItem], problems: list[Problem]) -> int:
    by_key = {check.key: check for check in checks}
    sample: list[Fields] = []
    count = 0
    for count, entry in enumerate(entries(config, problems.append), 1):
        if count <= display_checks.SAMPLE_SIZE:
            sample.append(entry.fields)
        if entry.key in by_key:
            problems.append(check_items.taken_id(by_key[entry.key], ItemKind.REGULAR))
    problems += display_checks.check_display(config, sample)
    return count


def _too_few_checks(config: StudyConfig, checks: list[CheckItem], items: int) -> list[Problem]:
    """Nobody gets a check twice, so a short list leaves the rest of a person's work unchecked."""
    settings = config.attention_checks
    written = sum(check.kind == ItemKind.ATTENTION for check in checks)
    if not (written and settings.frequency):
        return []
    share = min(items, config.max_annotations_per_user or items)
    if written >= min((share - 1) // settings.frequency, settings.per_annotator or share):
        return []
    message = (
        f"The attention checks run out after {written * settings.frequency:,} of the {share:,} items that one person "
        "may answer. Write more, raise frequency, or set per_annotator."
    )
    return [Problem(message, settings.items_file, severity="warning")]


def _unreachable_threshold(config: StudyConfig, checks: list[CheckItem], items: int) -> list[Problem]:
    settings, limits = config.attention_checks, config.attention_checks.failure_handling
    written = sum(check.kind == ItemKind.ATTENTION for check in checks)
    share = config.per_annotator_quota.default or config.max_annotations_per_user or items
    met = min(written, min(share, items) // (settings.frequency or 1), settings.per_annotator or written)
    is_set = "block_threshold" in limits.model_fields_set
    refused = is_set and config.is_paid and written < limits.block_threshold  # by `check_items.read`
    if not written or met >= limits.block_threshold or refused or not (is_set or config.is_paid):
        return []
    message = (
        f"Nobody can fail the attention checks: block_threshold is {limits.block_threshold}, and one person meets "
        f"at most {met}. Lower block_threshold or frequency, or write more checks."
    )
    return [Problem(message, config.file, severity="warning")]
