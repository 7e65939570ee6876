"""The completion code and the link that returns to the crowd platform, for someone whose part has ended."""

import re
from dataclasses import dataclass
from urllib.parse import quote

from ...store.tables.core import Outcome
from ..context import Record, Transaction
from . import participations


@dataclass(frozen=True)
class PlatformReturn:
    code: str | None = None
    url: str | None = None


def platform_return(tx: Transaction, person: Record) -> PlatformReturn:
    if tx.config.crowdsourcing.provider and not person.participation_id:  # the platform did not send them
        return PlatformReturn()
    code, template = participations.code_of(tx, person), tx.config.crowdsourcing.return_template
    # An address without {code} is itself the reward for finishing.
    if not template or not (code if "{code}" in template else person.outcome == Outcome.FINISHED):
        return PlatformReturn(code)
    values = {**(person.link_parameters or {}), "code": code or "", "worker_id": person.name}
    return PlatformReturn(code, re.sub(r"\{(\w+)\}", lambda name: quote(values.get(name[1], ""), safe=""), template))
