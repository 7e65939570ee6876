"""What has changed in the `labels` view since a cursor, for a script that keeps a copy of it.

The unit is the item: all rows of each item in the feed are sent, and replace those that the script holds. A row that
is gone therefore needs no record of its own, which would keep the name of someone who was erased.
"""

import hashlib
import re
from contextlib import closing
from typing import NamedTuple

from sqlalchemy import ColumnElement, select, true

from ...formats.cells import spaced_json
from ...formats.writers import Format, write_table
from ...store.tables.core import ItemKind, change, item
from ...store.tables.rounds import study_round
from .. import feed
from ..answers import unfinished_imports
from ..context import Study, Transaction
from ..refusals import Conflict, Refusal
from . import answers
from .table import TURN, Pieces

_CURSOR = re.compile(r"(\w{16})-(\d{1,10})-(\w{16})-(\d{1,9})-(\w{16})", re.ASCII)
_START_AGAIN = "Discard your copy, and ask again without a cursor."


class Cursor(NamedTuple):
    study: str
    position: int
    history: str
    """Tells this position from the same one in a database that was restored, or replaced by an older copy."""
    round: int
    layout: str
    """Of what bears on every row at once, and so is not in the feed."""

    def __str__(self) -> str:
        return "-".join(map(str, self))


def pieces(study: Study, cursor: str | None) -> Pieces:
    """One JSON object, from one snapshot. The first piece is empty, and comes once the cursor has been checked."""
    with study.reading() as tx:
        since = None if cursor is None else _checked(tx, cursor)
        unfinished_imports.require_none(tx)
        now = _cursor_at(tx, feed.position(tx.connection), tx.state.round)
        yield b""
        which: ColumnElement[bool] = true()
        keys: list[str] = []
        reset = True
        if since and since.layout == _layout(tx, since.round):
            reset, which = False, item.c.id.in_(select(change.c.item_id).where(change.c.id > since.position))
            changed = select(item.c.key).where(which, item.c.kind == ItemKind.REGULAR).order_by(item.c.id)
            keys = list(tx.execute(changed).scalars())
        head = spaced_json({"cursor": str(now), "reset": reset, "item_ids": keys})
        yield f'{head[:-1]},"rows":['.encode()
        columns, rows = answers.labels(tx, None, which)
        with closing(rows):
            for number, lines in enumerate(write_table(columns, rows, Format.JSONL)):
                yield (b"," if number else b"") + lines.rstrip(b"\n").replace(b"\n", b",")
        yield b"]}"


def _checked(tx: Transaction, text: str) -> Cursor:
    if not (parts := _CURSOR.fullmatch(text)):
        raise Refusal("That is not a cursor. Send the `cursor` of the last reply as it came, or none to get all rows.")
    sent = Cursor(parts[1], int(parts[2]), parts[3], int(parts[4]), parts[5])
    own = _cursor_at(tx, min(sent.position, feed.position(tx.connection)), sent.round)
    if sent.study != own.study:
        raise Conflict(f"This cursor is from another study. Check the address. If it is right: {_START_AGAIN}")
    if (sent.position, sent.history) != (own.position, own.history):
        raise Conflict(f"The study was restored or replaced by an older copy since this cursor. {_START_AGAIN}")
    return sent


def _cursor_at(tx: Transaction, position: int, round: int) -> Cursor:
    history = _digest(tx.state.restore_mark, position, feed.mark_at(tx.connection, position))
    return Cursor(_digest(tx.state.token), position, history, round, _layout(tx, round))


def _layout(tx: Transaction, round: int) -> str:
    """Later rounds are left out, since all their answers came after the cursor."""
    rounds = select(study_round.c.number, study_round.c.targeted, study_round.c.guideline_version)
    earlier = tx.execute(rounds.where(study_round.c.number <= round).order_by(study_round.c.number))
    columns = [column.name for column in answers.label_columns(tx, None)]
    columns += [TURN.name] if tx.config.asks_by_turn else []
    return _digest([list(row) for row in earlier], columns, sorted(answers.kinds_of_schemes(tx).items()))


def _digest(*values: object) -> str:
    return hashlib.blake2b(spaced_json(values).encode(), digest_size=8).hexdigest()
