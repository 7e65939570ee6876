"""Registering and logging in. Each way in returns a session token."""

import secrets
import threading
import unicodedata
from collections.abc import Callable
from typing import Any

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError
from sqlalchemy import select

from ...store.tables.core import annotator
from ..context import Record, Study, Transaction
from ..refusals import Conflict, Forbidden, NotLoggedIn, Refusal, Throttled
from ..work import flow
from ..work.assignments import update_annotator
from . import logins
from .logins import Purpose

MAX_NAME_LENGTH = 200
MIN_PASSWORD_LENGTH = 8
FREE_ATTEMPTS = 5
MAX_LOCK_SECONDS = 900
CLOCK_SKEW_SECONDS = 5

Door = Callable[[], None]
"""Called before an account is made that the study does not list. It may refuse."""

_hasher = PasswordHasher()
_hashing = threading.Semaphore(2)  # each hash takes 64 MB, so a crowd at the door must queue


def register(study: Study, name: str, password: str | None, door: Door) -> str:
    if not password and not study.config.require_password:
        return log_in(study, name, None, door)
    name, password_hash = clean_name(name), hash_password(password)
    with study.writing(brief=True) as tx:
        if find(tx, name):
            raise Conflict("name_taken")
        return logins.issue(tx, Purpose.SESSION, _admit(tx, name, "form", door, password_hash=password_hash).id)


def register_or_log_in(study: Study, name: str, password: str | None, door: Door) -> str:
    """For a form, where the second half of a double click finds the account that the first half made."""
    try:
        return register(study, name, password, door)
    except Conflict as taken:
        try:
            return log_in_with_password(study, name, password)
        except NotLoggedIn:
            raise taken from None


def log_in(study: Study, name: str, password: str | None, door: Door) -> str:
    name = clean_name(name)
    with study.reading(brief=True) as tx:
        person = find(tx, name)
    if study.config.require_password or (person and person.password_hash):
        return log_in_with_password(study, name, password)
    with study.writing(brief=True) as tx:
        return logins.issue(tx, Purpose.SESSION, _enter_by_name(tx, name, "form", door).id)


def log_in_with_password(study: Study, name: str, password: str | None) -> str:
    if not password:
        raise NotLoggedIn("password_needed")
    with study.reading(brief=True) as tx:
        person = find(tx, clean_name(name))
    if person is None or person.password_hash is None:
        _hash(password)  # takes as long as a check, so the delay does not tell which names exist
        raise NotLoggedIn("login_failed")
    _count_attempt(study, person.id)
    try:
        with _hashing:
            _hasher.verify(person.password_hash, password)
    except VerificationError:
        raise NotLoggedIn("login_failed") from None
    if person.deactivated:
        raise Forbidden("account_deactivated")
    with study.writing(brief=True) as tx:
        update_annotator(tx, person.id, failed_logins=0, locked_until=None)
        return logins.issue(tx, Purpose.SESSION, person.id)


def enter_by_link(study: Study, worker_id: str, parameters: dict[str, str], door: Door = lambda: None) -> str:
    if "{{" in worker_id or not worker_id.strip():  # a placeholder that the platform did not fill in
        raise Refusal("link_incomplete", parameter=study.config.crowdsourcing.id_parameter)
    with study.writing(brief=True) as tx:
        person = _enter_by_name(tx, clean_name(worker_id), "link", door)
        flow.arrive(tx, person, parameters)
        return logins.issue(tx, Purpose.SESSION, person.id)


def _enter_by_name(tx: Transaction, name: str, source: str, door: Door) -> Record:
    """The account that a name alone opens. That is never one with a password or a role."""
    person = find(tx, name)
    if person is None:
        return _admit(tx, name, source, door)
    has_role = person.is_admin or person.is_adjudicator or tx.config.adjudicates(person.name)
    if logins.has_credentials(person) or person.source == "invitation" or has_role or person.is_model:
        raise NotLoggedIn("password_needed")
    if person.deactivated:
        raise Forbidden("account_deactivated")
    return person


def find(tx: Transaction, name: str) -> Record | None:
    """The account of this name, in any case. Imported names can differ in case alone; the exact one wins."""
    same = select(annotator).where(annotator.c.folded_name == name.casefold())
    return tx.execute(same.order_by(annotator.c.name != name, annotator.c.id)).first()


def create(tx: Transaction, name: str, source: str, **columns: Any) -> Record:
    return tx.execute(annotator.insert().returning(annotator), new_row(tx, name, source, **columns)).one()


def new_row(tx: Transaction, name: str, source: str, **columns: Any) -> dict[str, Any]:
    row = {"name": name, "folded_name": name.casefold(), "source": source, "created_at": tx.now, **columns}
    return {**row, "pseudonym": f"a-{secrets.token_hex(5)}"}


def clean_name(typed: str) -> str:
    name = unicodedata.normalize("NFC", typed.strip())
    if not 0 < len(name) <= MAX_NAME_LENGTH or any(unicodedata.category(letter) == "Cc" for letter in name):
        raise Refusal("name_invalid", most=MAX_NAME_LENGTH)
    return name


def hash_password(password: str | None) -> str:
    if not password:
        raise Refusal("password_needed")
    check_password(password)
    return _hash(password)


def check_password(password: str) -> None:
    if len(password) < MIN_PASSWORD_LENGTH:
        raise Refusal("password_short", least=MIN_PASSWORD_LENGTH)


def _hash(password: str) -> str:
    with _hashing:
        return _hasher.hash(password)


def _admit(tx: Transaction, name: str, source: str, door: Door, **columns: Any) -> Record:
    users = tx.config.user_config
    if tx.config.oidc and source == "form":
        raise Forbidden("oidc_only")
    if tx.config.adjudicates(name):  # they see everyone's answers, so the name cannot go to whoever comes first
        raise Forbidden("name_reserved")
    if tx.config.crowdsourcing.provider and source != "link":
        raise Forbidden("link_only")
    if users.allow_all_users:
        door()
        return create(tx, name, source, **columns)
    for listed in users.users:
        if listed.casefold() == name.casefold():
            return create(tx, listed, source, **columns)
    raise Forbidden("registration_closed")


def _count_attempt(study: Study, annotator_id: int) -> None:
    """Count an attempt as failed until it succeeds, so that guesses made at once are throttled too."""
    with study.writing(brief=True) as tx:
        person = tx.execute(select(annotator).where(annotator.c.id == annotator_id)).one()
        left = (person.locked_until or 0) - tx.now
        if 0 < left <= _pause(person.failed_logins) + CLOCK_SKEW_SECONDS:  # if more is left, the clock has gone back
            raise Throttled("login_throttled", seconds=int(left) + 1)
        failures = person.failed_logins + 1
        pause = _pause(failures)
        update_annotator(tx, annotator_id, failed_logins=failures, locked_until=tx.now + pause if pause else None)


def _pause(failures: int) -> int:
    return min(15 << min(failures - FREE_ATTEMPTS, 10), MAX_LOCK_SECONDS) if failures >= FREE_ATTEMPTS else 0
