"""Tokens: session cookies, one-off links, generated admin keys and API tokens. Only their hashes are stored."""

import math
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import bindparam, select

from ...store.prepared import Prepared
from ...store.tables.core import annotator, login
from ..context import Record, Study, Transaction
from ..digests import sha256_of
from ..refusals import Forbidden, NotLoggedIn
from ..work import assignments

DAY = 86_400


class Purpose(StrEnum):
    SESSION = "session"
    ADMIN_LINK = "admin_link"
    PASSWORD_LINK = "password_link"
    ADMIN_KEY = "admin_key"
    REVOKED_KEY = "revoked_key"
    READ_TOKEN = "read_token"
    FULL_TOKEN = "full_token"


_KEYS = (Purpose.ADMIN_KEY, Purpose.REVOKED_KEY)
_LASTING = (*_KEYS, Purpose.READ_TOKEN, Purpose.FULL_TOKEN)
_DAYS = {Purpose.ADMIN_LINK: 1, Purpose.PASSWORD_LINK: 7} | dict.fromkeys(_LASTING, 36_500)


@dataclass(frozen=True)
class Identity:
    annotator_id: int | None
    """None for whoever holds the admin key or followed the admin link."""
    name: str
    is_admin: bool
    is_adjudicator: bool


ADMIN = Identity(None, "admin", is_admin=True, is_adjudicator=True)

_IS_LIVE = (
    (login.c.token_hash == bindparam("hash"))
    & (login.c.purpose == bindparam("purpose"))
    & (login.c.expires_at > bindparam("now"))
    & (login.c.expires_at < bindparam("latest"))
)
_HOLDER = Prepared(
    select(*(annotator.c[name] for name in ("id", "name", "is_admin", "is_adjudicator", "password_hash", "subject")))
    .outerjoin_from(login, annotator)
    .where(_IS_LIVE, annotator.c.deactivated.is_not(True))
)
_UPDATE_HOLDER = Prepared(
    annotator.update()
    .where(annotator.c.id == select(login.c.annotator_id).where(_IS_LIVE).scalar_subquery(), ~annotator.c.deactivated)
    .returning(annotator)
)


def issue(tx: Transaction, purpose: Purpose, annotator_id: int | None) -> str:
    token = secrets.token_urlsafe(32)
    store(tx, purpose, annotator_id, token)
    return token


def store(tx: Transaction, purpose: Purpose, annotator_id: int | None, token: str, **columns: object) -> None:
    is_early = (login.c.purpose == purpose) & (login.c.expires_at >= _latest(tx, purpose))
    tx.execute(login.delete().where((login.c.expires_at < tx.now) | is_early))
    row = {"token_hash": sha256_of(token), "purpose": purpose, "annotator_id": annotator_id, **columns}
    tx.execute(login.insert(), {**row, "expires_at": tx.now + _days(tx, purpose) * DAY})


def holder(tx: Transaction, purpose: Purpose, token: str) -> Record | None:
    """Whose live token this is. The admin's own tokens give a row of nulls."""
    return tx.first(_HOLDER, **_sought(tx, purpose, token))


def has_credentials(person: Record) -> bool:
    """Whether logging in takes more than their name."""
    return person.password_hash is not None or person.subject is not None


def revoke_all(tx: Transaction, annotator_id: int) -> None:
    tx.execute(login.delete().where(login.c.annotator_id == annotator_id))


def revoke_admin(tx: Transaction, keys: Iterable[str]) -> None:
    """These keys, the generated ones, and the admin's links, sessions and tokens. Servers hold keys, so those stay."""
    tx.execute(login.delete().where(login.c.annotator_id.is_(None), login.c.purpose.not_in(_KEYS)))
    tx.execute(login.update().where(login.c.purpose == Purpose.ADMIN_KEY).values(purpose=Purpose.REVOKED_KEY))
    for key in keys:
        if holder(tx, Purpose.REVOKED_KEY, key) is None:
            store(tx, Purpose.REVOKED_KEY, None, key)


def lock_annotator(tx: Transaction, token: str) -> Record:
    """The row of the annotator whose session this is, with their lease renewed.

    Every write of theirs starts here, so two of one person's never run at once.
    """
    person = tx.first(_UPDATE_HOLDER, **_sought(tx, Purpose.SESSION, token), **assignments.lease(tx))
    if person is None:
        raise NotLoggedIn("login_needed")
    return person


def identify(study: Study, token: str) -> Identity | None:
    with study.reading(brief=True) as tx:
        person = holder(tx, Purpose.SESSION, token)
    if person is None:
        return None
    if person.id is None:
        return ADMIN
    proven = has_credentials(person)  # a session opened with a name alone gains no role that the name is given later
    adjudicates = person.is_admin or person.is_adjudicator or tx.config.adjudicates(person.name)
    return Identity(person.id, person.name, proven and person.is_admin, proven and adjudicates)


def log_out(study: Study, token: str) -> None:
    with study.writing(brief=True) as tx:
        this = (login.c.token_hash == sha256_of(token)) & (login.c.purpose == Purpose.SESSION)
        ended = tx.execute(login.delete().where(this).returning(login.c.annotator_id))
        if (annotator_id := ended.scalar()) is not None:
            assignments.release(tx, annotator_id)


def admin_link_token(study: Study) -> str:
    with study.writing() as tx:
        return issue(tx, Purpose.ADMIN_LINK, None)


def admin_session(study: Study, link_token: str | None = None) -> str:
    """A session for the admin. Without a link's token, the caller has checked the admin key."""
    with study.writing() as tx:
        if link_token is not None and holder(tx, Purpose.ADMIN_LINK, link_token) is None:
            raise Forbidden("This admin link has expired. Enter the admin key, or restart the server for a new link.")
        return issue(tx, Purpose.SESSION, None)


def _sought(tx: Transaction, purpose: Purpose, token: str) -> dict[str, object]:
    return {"hash": sha256_of(token), "purpose": purpose, "now": tx.now, "latest": _latest(tx, purpose)}


def _days(tx: Transaction, purpose: Purpose) -> float:
    return tx.config.session_lifetime_days if purpose is Purpose.SESSION else _DAYS[purpose]


def _latest(tx: Transaction, purpose: Purpose) -> float:
    """A token that ends after this was issued by a clock that ran fast, and would outlive its term."""
    return math.inf if purpose in _LASTING else tx.now + (_days(tx, purpose) + 1) * DAY
