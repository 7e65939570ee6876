"""Adds the items that come with imported labels."""

from collections.abc import Collection, Mapping

from sqlalchemy import select

from ...formats.limits import MAX_ID_CHARACTERS
from ...problems import Problem, UserError, refuse_any
from ...schemes.base import Fields
from ...store.tables.core import ItemSource, item
from ..answers.unfinished_imports import Run
from ..context import Study, Transaction
from ..pacing import in_turns
from ..setup import check_items
from ..work import slots


def add_items(study: Study, items: Mapping[str, Fields], run: Run | None = None) -> int:
    """Add those that the study lacks, and count them. An id that it has, even of a retired item or a check, is left.

    Safe to repeat. It writes in short transactions, so people can go on annotating meanwhile.
    """
    _check_ids(items)
    added = 0
    for keys in in_turns(study, list(items)):
        with study.writing() as tx:
            known = set(tx.execute(select(item.c.key).where(item.c.key.in_(keys))).scalars())
            if new := {key: items[key] for key in keys if key not in known}:
                _add(tx, new)
            if run:
                run.mark(tx)
        added += len(new)
    with study.writing() as tx:
        if tx.state.queue_digest is None:
            slots.lay_out(tx)
        if added:
            tx.audit("command line", "add items", added=added)
    return added


def _check_ids(keys: Collection[str]) -> None:
    rule = f"An id must have from 1 to {MAX_ID_CHARACTERS} characters. Choose another column for the ids."
    unfit = [key for key in keys if not key.strip() or len(key) > MAX_ID_CHARACTERS]
    refuse_any([Problem(f"No item can be made with the id {key[:60]!r}. {rule}") for key in unfit])


def _add(tx: Transaction, items: Mapping[str, Fields]) -> None:
    if tx.config.bws_config:
        raise UserError("With bws_config, items are tuples that are drawn from the data files. Add the items there.")
    if tx.config.compare:
        raise UserError("With compare, items are pairs that are made from the data files. Add the responses there.")
    id_key = tx.config.item_properties.id_key
    # Only a data file's items are compared by digest.
    insert = item.insert().values(round=tx.state.round, source=ItemSource.IMPORT, digest="")
    tx.execute_many(insert, ({"key": key, "fields": {**fields, id_key: key}} for key, fields in items.items()))
    slots.restock(tx, tx.execute(select(item.c.id).where(item.c.key.in_(items))).scalars())
    check_items.renew_aliases(tx)
    tx.set_state(item_count=tx.state.item_count + len(items))
    if tx.config.num_annotators_per_item.overlap_sample:
        # The sample is drawn from all items at once, after the last batch. If that never comes, the next start does it.
        tx.set_state(queue_digest=None)
    tx.changed()
