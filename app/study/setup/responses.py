"""With `compare`, a study's responses to each prompt, whether its data files list them or they were sent."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import combinations

from sqlalchemy import func, select

from ...batches import batched
from ...schemes.base import Fields
from ...schemes.pairwise import RESPONSES
from ...store.tables.columns import to_json
from ...store.tables.core import item
from ...store.tables.items import response
from ..context import Record, Transaction
from ..digests import sha256_of
from .pairs import Pair, Prompt, pair_id


@dataclass(frozen=True)
class Response:
    row: Fields
    """As it stands, with the response itself under `RESPONSES`."""
    given: Fields
    """As a data file last listed it, or else as it was first sent. Only a change from this is an edit of the file."""
    listed: bool = False


@dataclass
class StoredPrompt:
    prompt_id: str
    text_digest: str
    responses: dict[str, Response] = field(default_factory=dict)


def row_of(prompt: Prompt, system: str) -> Fields:
    return {**prompt.rows[system], RESPONSES: prompt.responses[system]}


def without_response(row: Fields) -> Fields:
    return {name: value for name, value in row.items() if name != RESPONSES}


def showing(row: Fields, shown: Fields) -> Fields:
    return dict(row) | {name: value for name, value in shown.items() if name in row or value is not None}


def text_digest(shown: Fields) -> str:
    return sha256_of(to_json(shown))[:32]


def read(tx: Transaction, keys: Iterable[str] | None = None) -> dict[str, StoredPrompt]:
    """These prompts, or all of them."""
    query = select(response).order_by(response.c.id)
    queries = [query] if keys is None else (query.where(response.c.prompt.in_(some)) for some in batched(keys))
    found: dict[str, StoredPrompt] = {}
    for each in (each for some in queries for each in tx.execute(some)):
        row = {**each.fields, RESPONSES: each.content}
        prompt = found.setdefault(each.prompt, StoredPrompt(each.prompt_id, each.text_digest))
        prompt.responses[each.system] = Response(row, each.given or row, each.listed)
    return found


def write(tx: Transaction, prompts: Mapping[str, StoredPrompt]) -> None:
    """Replaces all that the study has for these prompts."""
    for keys in batched(prompts):
        tx.execute(response.delete().where(response.c.prompt.in_(keys)))
    rows = (
        {"prompt": key, "system": system, "prompt_id": prompt.prompt_id, "text_digest": prompt.text_digest}
        | {"content": each.row[RESPONSES], "fields": without_response(each.row), "listed": each.listed}
        | {"given": None if each.given == each.row else each.given, "alone": len(prompt.responses) == 1}
        for key, prompt in prompts.items()
        for system, each in prompt.responses.items()
    )
    tx.execute_many(response.insert(), rows)


def count_alone(tx: Transaction) -> int:
    """How many responses wait for a second response to their prompt."""
    return int(tx.execute(select(func.count()).where(response.c.alone.is_(True))).scalar_one())


def first_ids(tx: Transaction, texts: Iterable[Fields]) -> dict[str, str]:
    """The `prompt_id` of each of these texts that the study has, as `pairs.shared_id` takes them."""
    spelled = {text_digest(shown): to_json(shown) for shown in texts}
    query = select(response.c.text_digest, response.c.prompt_id).order_by(response.c.id.desc())
    rows = (row for some in batched(spelled) for row in tx.execute(query.where(response.c.text_digest.in_(some))))
    return {spelled[digest]: prompt_id for digest, prompt_id in rows}


def stored_pairs(tx: Transaction, systems: Mapping[str, Iterable[str]]) -> dict[str, dict[Pair, Record]]:
    """For each prompt, the items that compare two of these systems."""
    wanted = {pair_id(key, pair): (key, pair) for key, own in systems.items() for pair in combinations(sorted(own), 2)}
    found: dict[str, dict[Pair, Record]] = defaultdict(dict)
    for some in batched(wanted):
        for row in tx.execute(select(item).where(item.c.key.in_(some)).order_by(item.c.id)):
            key, pair = wanted[row.key]
            found[key][pair] = row
    return found
