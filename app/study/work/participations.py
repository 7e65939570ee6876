"""Records each paid sitting as it happens. Only this module writes one, and never after it has ended.

The annotator's row repeats the id, share and outcome of their latest, so that an answer needs no further look-up.
"""

from collections.abc import Mapping, Sequence

from sqlalchemy import exists, or_, select

from ...config.crowd import SESSION_PARAMETERS
from ...store.tables.core import Outcome, State, assignment, page_visit, participation, training_attempt
from ..context import Record, Transaction
from . import assignments, pauses

_CODES = {
    Outcome.FINISHED: "code",
    Outcome.FAILED: "failed_code",
    Outcome.SCREENED_OUT: "screened_out_code",
    Outcome.DECLINED: "no_consent_code",
}


def of(tx: Transaction, annotator_id: int) -> Sequence[Record]:
    """Oldest first."""
    theirs = select(participation).where(participation.c.annotator_id == annotator_id)
    return tx.execute(theirs.order_by(participation.c.id)).all()


def arrive(tx: Transaction, person: Record, parameters: Mapping[str, str]) -> None:
    """A new session begins a new participation, or takes over the one that is under way. An old one does neither."""
    theirs, session = of(tx, person.id), _session(parameters)
    ended = (each.link_parameters or {} for each in theirs if each.outcome)
    replaced = (link for each in theirs for link in each.replaced_sessions or ())
    if any(session.items() <= link.items() for link in (*ended, *replaced)):
        return
    if person.participation_id and not person.outcome:
        before = person.link_parameters or {}
        merged = {**before, **parameters}
        assignments.update_annotator(tx, person.id, link_parameters=merged)
        _update(tx, person, link_parameters=merged)
        if not _session(before).items() <= merged.items():
            _update(tx, person, replaced_sessions=[*(theirs[-1].replaced_sessions or ()), _session(before)])
        return
    welcome = is_welcome(tx, person) and pauses.is_open(tx)
    person = begin(tx, person, parameters)
    if not welcome:
        end(tx, person, Outcome.NO_WORK)


def _session(parameters: Mapping[str, str]) -> dict[str, str]:
    return {name: parameters[name] for name in SESSION_PARAMETERS if name in parameters}


def is_from_before_the_platform(tx: Transaction, person: Record) -> bool:
    """Whether they worked here before the study went to a platform, as in a pilot, and the lead chose them no items.

    A tab that they left open must not take a share that the platform has sold as a place.
    """
    if not tx.config.crowdsourcing.provider or person.participation_id or person.has_chosen:
        return False
    worked = exists().where(assignment.c.annotator_id == person.id, assignment.c.shown_at.is_not(None))
    return bool(tx.execute(select(worked)).scalar())


def is_welcome(tx: Transaction, person: Record) -> bool:
    """Whether they may be given another share."""
    outcomes = {person.outcome, *(each.outcome for each in of(tx, person.id))}
    return person.excluded_at is None and not outcomes & {Outcome.FAILED, Outcome.SCREENED_OUT}


def begin(tx: Transaction, person: Record, parameters: Mapping[str, str] | None) -> Record:
    """It takes over what they hold, and what they did in this round before the study was a paid one.

    The items of earlier participations leave their history, since those may have been paid for.
    """
    row = {"annotator_id": person.id, "link_parameters": parameters, "round": tx.state.round, "started_at": tx.now}
    row["full_share"] = tx.config.limit_for(person.name)
    number = tx.execute(participation.insert().returning(participation.c.id), row).scalar_one()
    theirs = assignment.update().where(assignment.c.annotator_id == person.id, assignment.c.round == tx.state.round)
    unclaimed = assignment.c.participation_id.is_(None) | (assignment.c.state == State.HELD)
    tx.execute(theirs.where(unclaimed).values(participation_id=number))
    tx.execute(theirs.where(assignment.c.participation_id != number).values(sequence=None))
    fresh = {"share": None, "outcome": None, "lapsed": False, "answered": 0 if person.outcome else person.answered}
    return assignments.update_annotator(tx, person.id, participation_id=number, link_parameters=parameters, **fresh)


def set_share(tx: Transaction, person: Record, share: int) -> Record:
    _update(tx, person, share=share)
    return assignments.update_annotator(tx, person.id, share=share)


def end(tx: Transaction, person: Record, outcome: Outcome) -> Record:
    """End their part in the study, whether or not it is paid. A participation's first outcome is its last."""
    if tx.config.is_paid and person.outcome:
        return person
    assignments.release(tx, person.id)
    _update(tx, person, outcome=outcome, code=_CODES.get(outcome), ended_at=tx.now)
    return assignments.update_annotator(tx, person.id, outcome=outcome)


def has_begun(tx: Transaction, person: Record) -> bool:
    """Whether they have done anything in the participation that is under way, if only a page or a draft."""
    if person.outcome or not person.participation_id:
        return False
    since = select(participation.c.started_at).where(participation.c.id == person.participation_id).scalar_subquery()
    theirs = assignment.c.annotator_id == person.id, assignment.c.participation_id == person.participation_id
    signs = [exists().where(*theirs, (assignment.c.stamp > 0) | assignment.c.draft.is_not(None))]
    for table in (page_visit, training_attempt):
        signs.append(exists().where(table.c.annotator_id == person.id, table.c.created_at >= since))
    return bool(person.answered or tx.execute(select(or_(*signs))).scalar())


def cut_short(tx: Transaction, person: Record) -> Record:
    """The study has stopped under them, so what they have done is their share, and earns the code."""
    _update(tx, person, cut_short=True)
    return end(tx, set_share(tx, person, person.answered), Outcome.FINISHED)


def was_cut_short(tx: Transaction, person: Record) -> bool:
    latest = select(participation.c.cut_short).where(participation.c.id == person.participation_id)
    return person.outcome == Outcome.FINISHED and bool(tx.execute(latest).scalar())


def code_of(tx: Transaction, person: Record) -> str | None:
    """The completion code that their latest participation earned."""
    if not (person.outcome and person.participation_id):
        return None
    key = tx.execute(select(participation.c.code).where(participation.c.id == person.participation_id)).scalar()
    secret = getattr(tx.config.crowdsourcing.completion, key) if key else None
    return secret.get_secret_value() if secret else None


def _update(tx: Transaction, person: Record, **values: object) -> None:
    if person.participation_id:
        under_way = (participation.c.id == person.participation_id) & participation.c.outcome.is_(None)
        tx.execute(participation.update().where(under_way).values(values))
