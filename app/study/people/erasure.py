"""Deletes a person from the database. `jobs/erasing.py` goes on to the files."""

from dataclasses import dataclass

from sqlalchemy import func, select

from ...config.definition import without_person
from ...problems import Advice, Doubt, Problem
from ...store.tables.core import annotator, assignment, audit_event, config_version, item, job, roster
from ..context import Record, Study, Transaction
from ..results import reports
from ..work import slots
from . import management, redaction
from .mentions import ERASED, Aliases, aliases_of
from .redaction import Mention, Mentions

_EXAMPLES = 3


@dataclass(frozen=True)
class Erased:
    answered: int
    """Items."""
    redacted: int
    """Other people's texts that held the name."""
    aliases: Aliases


@dataclass(frozen=True)
class ErasurePreview:
    name: str
    answered: int
    """Items."""
    mentions: int
    """Other people's texts that hold the name."""
    doubtful_mentions: int
    """Those in which it may be an ordinary word."""
    examples: list[str]


def preview(tx: Transaction, name: str) -> ErasurePreview:
    person = management.named(tx, name)
    aliases = aliases_of(tx, person.id)
    found = list(redaction.find(tx, person.id, aliases, None))
    doubtful = [mention for mention in found if mention.is_doubtful]
    answered = _answered(tx, person)
    return ErasurePreview(person.name, answered, len(found), len(doubtful), _examples(aliases, doubtful))


def erase(study: Study, name: str, actor: str, mentions: Mentions | None = None) -> Erased:
    """The account, all that belongs to it, and its name in what others wrote. It marks the study as `erasing`."""
    with study.reading() as tx:
        person = management.named(tx, name)
        aliases = aliases_of(tx, person.id)
        found = list(redaction.find(tx, person.id, aliases, mentions))
    if doubtful := [mention for mention in found if mention.is_doubtful]:
        raise _doubt(person.name, aliases, doubtful)
    with study.writing() as tx:
        theirs = tx.execute(select(assignment).where(assignment.c.annotator_id == person.id)).all()
        answered = _answered(tx, person)
        tx.execute(annotator.delete().where(annotator.c.id == person.id))
        tx.execute(audit_event.update().where(audit_event.c.actor == person.name).values(actor="erased"))
        _unlist(tx, person)
        _remove_from_jobs(tx, person)
        for mention in found:
            redaction.remove(tx, mention)
        slots.restock(tx, [task.item_id for task in theirs])
        reports.discard(tx)
        tx.changed([*(task.item_id for task in theirs), *redaction.items_of(tx, found)])
        tx.audit(actor, "erase", items=answered)
        tx.set_state(erasing=person.id)
    return Erased(answered, len(found), aliases)


def _answered(tx: Transaction, person: Record) -> int:
    """An item counts once, however many rounds and repeats asked about it."""
    items = select(func.count(func.coalesce(item.c.original_id, item.c.id).distinct())).select_from(
        assignment.join(item)
    )
    return int(tx.execute(items.where(assignment.c.annotator_id == person.id, assignment.c.revision > 0)).scalar_one())


def _unlist(tx: Transaction, person: Record) -> None:
    listed = tx.execute(select(roster.c.id, roster.c.name).where(roster.c.name.is_not(None))).all()
    if entries := [entry.id for entry in listed if entry.name.casefold() == person.folded_name]:
        tx.execute(roster.delete().where(roster.c.id.in_(entries)))
        tx.redefined()
    for version in tx.execute(select(config_version.c.id, config_version.c.config)).all():
        keys = version.config.get("keys", {})  # an earlier release kept the roster in each version
        if (rest := without_person(keys, person.name)) != keys:
            this = config_version.update().where(config_version.c.id == version.id)
            tx.execute(this.values(config=version.config | {"keys": rest}))


def _remove_from_jobs(tx: Transaction, person: Record) -> None:
    """A job refers to a person by their id, but to a model by its name."""
    for each in tx.execute(select(job.c.id, job.c.payload)).all() if person.is_model else ():
        if person.name in (calls := each.payload.get("calls", {})):
            others = {name: count for name, count in calls.items() if name != person.name}
            tx.execute(
                job.update().where(job.c.id == each.id).values(payload=each.payload | {"calls": others}, step=None)
            )


def _examples(aliases: Aliases, doubtful: list[Mention]) -> list[str]:
    examples = []
    for mention in doubtful[:_EXAMPLES]:
        start = max(found.start() - 30, 0) if (found := aliases.find(mention.text)) else 0
        examples.append(" ".join(mention.text[start : start + 80].split()))
    return examples


def _doubt(name: str, aliases: Aliases, doubtful: list[Mention]) -> Doubt:
    examples = "".join(f"\n  {example}" for example in _examples(aliases, doubtful))
    message = (
        f"Nothing was erased yet. Other people's answers, comments or notes that hold '{name}': {len(doubtful):,}."
    )
    return Doubt(
        Problem(message + examples),
        Advice(f"If they mean this person, put {ERASED} in its place", ["--mentions", Mentions.REMOVE]),
        Advice("If it is only a word there", ["--mentions", Mentions.KEEP]),
    )
