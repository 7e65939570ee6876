"""The dataset card: Hugging Face's front matter, and then the study in words."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from importlib.metadata import version
from typing import Any, NamedTuple

import yaml
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from sqlalchemy import func, select

from ...analysis import analyze
from ...analysis.diagnosis_report import Diagnosis
from ...estimate import Estimate
from ...formats.read_as import counted
from ...formats.writers import Column
from ...paper.paragraph import agreement_in_words
from ...resources import shipped
from ...store.current import latest_revision, rounds_left_out_of_agreement
from ...store.tables.core import ItemKind, annotator, assignment, item, page_visit, submission
from ...store.tables.rounds import study_round
from ..adjudication import aggregation
from ..context import Record, Transaction
from ..definitions import read_since
from ..results import evidence
from .analysed import Variables
from .privacy import SMALLEST_GROUP
from .published import features, has_final_values
from .splits import WHOLE, Splits

_SIZES = ("n<1K", "1K<n<10K", "10K<n<100K", "100K<n<1M", "1M<n<10M", "10M<n<100M")

_COUNTED = (
    select()
    .select_from(assignment.join(item).join(annotator))
    .where(assignment.c.revision > 0, annotator.c.excluded_at.is_(None), ~annotator.c.is_model)
)


class Part(NamedTuple):
    """A Parquet file."""

    table: str
    split: str | None
    """None if it holds the whole table."""
    digest: str

    @property
    def path(self) -> str:
        return f"parquet/{self.table}.parquet" if self.split is None else f"parquet/{self.table}/{self.split}.parquet"


@dataclass(frozen=True)
class Contents:
    """What the bundle holds."""

    columns: Mapping[str, Sequence[Column]]
    sizes: Counter[str]
    parts: Sequence[Part]
    """Only those that have rows."""
    splits: Splits
    guidelines: list[str]
    people: list[Record]
    reasons: Mapping[str, str | None]
    """By pseudonym, for each excluded annotator. None where it is withheld."""
    groups: Mapping[str, Mapping[str, int]] | None
    """None unless demographics were asked for."""
    identifying: list[str]
    """The attributes that are left out for naming people."""


@dataclass
class _Finals:
    """A scheme's items, by how their final value came about."""

    by_policy: int = 0
    decided: Counter[str] = field(default_factory=Counter)
    """By source."""
    unresolved: Counter[str] = field(default_factory=Counter)
    """By reason."""
    is_adjudicated: bool = False


def write(tx: Transaction, contents: Contents, variables: Variables, without_secrets: Callable[[str], str]) -> str:
    templates = Environment(
        loader=FileSystemLoader(shipped("templates")), undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    templates.filters.update(text=lambda text: _as_markdown(without_secrets(text)), figure=_figure, count=counted)
    humans = [person for person in contents.people if not person.is_model]
    simulated = sum(person.source == "simulation" for person in humans)
    rounds, platform = _rounds(tx), tx.config.crowdsourcing.provider
    body = templates.get_template("exports/card.md").render(
        vars(contents),
        config=tx.config,
        variables=variables,
        agreement_in_words=agreement_in_words,
        priors=_priors(tx, variables),
        diagnoses=_diagnoses(variables),
        annotators=len(humans),
        simulated=simulated,
        imported=sum(person.source == "import" for person in humans),
        recruited=sum(person.participation_id is not None for person in humans) if platform else 0,
        without_consent=_without_consent(tx, humans),
        models=len(contents.people) - len(humans),
        rounds=rounds,
        by_round={round.number: _agreement(tx, round.number) for round in rounds} if len(rounds) > 1 else {},
        targeted=len(rounds) > 1 and tx.execute(rounds_left_out_of_agreement()).first() is not None,
        finals=_finals(tx),
        replaced=_replaced(tx) if len(rounds) > 1 else 0,
        checks=_checks(tx),
        smallest_group=SMALLEST_GROUP,
        version=version("dissensus"),
        today=today(tx).date(),
    )
    front = {
        "pretty_name": without_secrets(tx.config.annotation_task_name),
        **_license(tx.config.license),
        "tags": ["annotator-disagreement", "soft-labels", *(["synthetic"] if simulated else [])],
        "size_categories": [_SIZES[min(max(len(str(contents.sizes["items"])) - 3, 0), len(_SIZES) - 1)]],
        **_configs(contents),
    }
    return f"---\n{yaml.safe_dump(front, sort_keys=False, allow_unicode=True)}---\n\n{body}\n"


def today(tx: Transaction) -> datetime:
    return datetime.fromtimestamp(tx.now, UTC)


def _without_consent(tx: Transaction, people: Sequence[Record]) -> int:
    """Those who passed no consent page, under any name that it has had. It may have been added after they worked."""
    if not any(page.type == "consent" for page in tx.config.phases):
        return 0
    first = tx.execute(select(func.min(page_visit.c.config_version_id))).scalar() or tx.version.id
    configs = [tx.config, *(config for _, config in read_since(tx.connection, first))]
    pages = {page.name for config in configs for page in config.phases if page.type == "consent"}
    consented = set(tx.execute(select(page_visit.c.annotator_id).where(page_visit.c.page.in_(pages))).scalars())
    return sum(person.id not in consented and person.source != "simulation" for person in people)


def _agreement(tx: Transaction, round: int) -> Variables:
    return analyze(evidence.gather(tx, round=round, timed=False), only="agreement").schemes


def _diagnoses(variables: Variables) -> Mapping[str, Diagnosis]:
    """Those that the pages show, for the variables that have answers."""
    return {name: each.diagnosis for name, each in variables.items() if each.diagnosis and each.counts.labels}


def _priors(tx: Transaction, variables: Variables) -> Mapping[str, str]:
    """In words, for each variable whose final values are MACE's."""
    by_mace = {name for name, scheme in tx.config.schemes.items() if scheme.policy == "mace"}
    return {name: one.prior_in_words for name, one in variables.items() if one.scheme in by_mace and one.class_prior}


def _finals(tx: Transaction) -> Mapping[str, _Finals]:
    """For each measured scheme that has a decision or a single value to give."""
    found = {name: _Finals() for name, scheme in tx.config.schemes.items() if scheme.variables()}
    for final in aggregation.finals(tx) if has_final_values(tx) else ():
        if (counts := found.get(final.scheme)) is None:
            continue
        counts.is_adjudicated |= final.decision is not None
        if final.why:
            counts.unresolved[final.why] += 1
        elif final.decision:
            counts.decided[final.source] += 1
        else:
            counts.by_policy += 1
    single = {name for name in found if tx.config.schemes[name].policy != "distribution"}
    return {name: counts for name, counts in found.items() if name in single or counts.is_adjudicated}


def _rounds(tx: Transaction) -> Sequence[Record]:
    """Those with answers that count."""
    under = submission.c.guideline_version
    columns = (
        assignment.c.round.label("number"),
        func.max(study_round.c.chosen).label("chosen"),
        func.count(assignment.c.item_id.distinct()).label("item_count"),
        func.min(under).label("first_guidelines"),
        func.max(under).label("last_guidelines"),
    )
    query = _COUNTED.add_columns(*columns).join(submission, latest_revision).where(item.c.kind == ItemKind.REGULAR)
    query = query.join(study_round, study_round.c.number == assignment.c.round)
    return tx.execute(query.group_by(assignment.c.round).order_by(assignment.c.round)).all()


def _replaced(tx: Transaction) -> int:
    """How often someone answered an item again in a later round."""
    pair = assignment.c.item_id, assignment.c.annotator_id
    again = _COUNTED.add_columns((func.count() - 1).label("times")).where(item.c.kind == ItemKind.REGULAR)
    return int(tx.execute(select(func.sum(again.group_by(*pair).subquery().c.times))).scalar_one())


def _checks(tx: Transaction) -> Sequence[Record]:
    passed = assignment.c.passed
    counts = func.count(passed).label("given"), func.count().filter(passed).label("passed")
    query = _COUNTED.add_columns(item.c.kind, *counts).where(passed.is_not(None))
    return tx.execute(query.group_by(item.c.kind).order_by(item.c.kind)).all()


def _license(given: str | None) -> dict[str, str]:
    """Hugging Face takes one of its identifiers, or `other` with a name and a link."""
    if given and "://" in given:
        return {"license": "other", "license_name": "custom", "license_link": given}
    return {"license": given.lower()} if given else {}


def _configs(contents: Contents) -> dict[str, Any]:
    """A config for each table. `datasets` cannot load an empty one.

    It keys its cache by the folder's name and these settings, and never looks at the files, so each holds a digest.
    """
    tables: dict[str, list[Part]] = {}
    for part in contents.parts:
        tables.setdefault(part.table, []).append(part)
    configs: list[dict[str, Any]] = [
        {
            "config_name": name,
            "description": "; ".join(f"The SHA-256 of {part.path} is {part.digest}" for part in parts),
            "data_files": [{"split": part.split or WHOLE, "path": part.path} for part in parts],
        }
        for name, parts in tables.items()
    ]
    if configs:
        configs[0]["default"] = True
    infos = [{"config_name": name, "features": features(contents.columns[name])} for name in tables]
    return {"configs": configs, "dataset_info": infos}


def _as_markdown(text: str) -> str:
    """One line that shows as it was typed, also in a table's cell. An underscore inside a word is harmless."""
    return re.sub(r"[\\`*\[\]<>|&~]|\b_|_\b", r"\\\g<0>", " ".join(text.split()))


def _figure(estimate: Estimate) -> str:
    if estimate.value is None:
        return f"undefined ({estimate.reason})"
    if estimate.low is None or estimate.high is None:
        return f"{estimate.value:.2f}"
    return f"{estimate.value:.2f} ({estimate.low:.2f} to {estimate.high:.2f})"
