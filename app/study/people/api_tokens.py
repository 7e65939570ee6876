"""Named tokens for scripts. Each is a row of `login`, so only its hash is stored, and no backup holds it.

One that an account made belongs to that account, and opens nothing once the account is no longer an admin's.
"""

import hmac
import re
import secrets
from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import select

from ...store.tables.core import annotator, login
from ..context import Record, Study, Transaction
from ..digests import sha256_of
from ..refusals import Conflict, NotFound, Refusal
from . import logins
from .logins import Identity, Purpose

PREFIX = "dsn_"
ACTOR_PREFIX = "token:"
REPEAT_SECONDS = 10
"""For so long, the same request gets the same token, so that a double click does not lose it."""

_NAME = re.compile(r"\w[\w .-]{0,59}")


class Access(StrEnum):
    READ = "read"
    FULL = "full"


@dataclass(frozen=True)
class Token:
    name: str
    access: Access
    created_at: float
    owner: str | None
    """The account that made it. None if it was made with the admin key or on the command line."""
    works: bool

    @property
    def identity(self) -> Identity:
        return Identity(None, ACTOR_PREFIX + self.name, is_admin=True, is_adjudicator=False)


_PURPOSES = {Access.READ: Purpose.READ_TOKEN, Access.FULL: Purpose.FULL_TOKEN}
_TOKENS = (
    select(login, annotator.c.name.label("owner"), annotator.c.is_admin, annotator.c.deactivated)
    .outerjoin_from(login, annotator)
    .where(login.c.purpose.in_(_PURPOSES.values()))
    .order_by(login.c.name)
)


def create(
    study: Study, name: str, access: Access, actor: str, *, owner: int | None = None, request_key: str | None = None
) -> str:
    """The token, which cannot be read back. `request_key` is a secret that only a repeat of this request has."""
    name, key = name.strip(), request_key or secrets.token_urlsafe(32)
    if not _NAME.fullmatch(name):
        raise Refusal("Name the token with up to 60 letters, digits, spaces, dots and hyphens, such as 'nightly'.")
    with study.writing() as tx:
        if taken := _named(tx, name):
            token = _derived(key, name, access, taken.created_at)
            if abs(tx.now - taken.created_at) < REPEAT_SECONDS and sha256_of(token) == taken.token_hash:
                return token
            raise Conflict("There is a token '{name}' already. Choose another name, or revoke it first.", name=name)
        token = _derived(key, name, access, tx.now)
        logins.store(tx, _PURPOSES[access], owner, token, name=name, created_at=tx.now)
        tx.audit(actor, "create_token", name=name, access=access)
    return token


def revoke(study: Study, name: str, actor: str) -> None:
    with study.writing() as tx:
        if (found := _named(tx, name)) is None:
            names = ", ".join(token.name for token in every(tx)) or "none"
            raise NotFound("There is no token '{name}'. The study's tokens: {names}.", name=name, names=names)
        tx.execute(login.delete().where(login.c.token_hash == found.token_hash))
        tx.audit(actor, "revoke_token", name=found.name)


def every(tx: Transaction) -> list[Token]:
    return [_described(row) for row in tx.execute(_TOKENS)]


def find(tx: Transaction, token: str) -> Token | None:
    row = tx.execute(_TOKENS.where(login.c.token_hash == sha256_of(token))).first()
    return _described(row) if row else None


def _named(tx: Transaction, name: str) -> Record | None:
    return next((row for row in tx.execute(_TOKENS).all() if row.name.casefold() == name.strip().casefold()), None)


def _derived(key: str, name: str, access: Access, created_at: float) -> str:
    """The time is part of it, so that an old form that is sent again cannot bring a revoked token back."""
    return PREFIX + hmac.digest(key.encode(), f"{name} {access} {created_at:.6f}".encode(), "sha256").hex()


def _described(row: Record) -> Token:
    access = Access.FULL if row.purpose == Purpose.FULL_TOKEN else Access.READ
    works = row.annotator_id is None or (row.is_admin and not row.deactivated)
    return Token(row.name, access, row.created_at, row.owner, works)
