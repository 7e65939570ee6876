"""The lists for Prolific's bulk actions. Each is recorded, so that nobody gets onto a second one by a slip.

The audit log is the record. A line is an event about its annotator, and so is erased with them.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from sqlalchemy import select

from ...batches import batched
from ...store.tables.core import audit_event
from ..context import Study, Transaction
from ..digests import sha256_of
from ..refusals import Conflict, NotFound, Refusal
from . import pay
from .pay import Sitting

Kind = Literal["approve", "bonus"]
Mark = Literal["downloaded", "pasted", "discarded"]

MOST_LINES: dict[Kind, int] = {"approve": 1_000, "bonus": 200}
_LINE, _MARK = "pay_line", "pay_mark"


@dataclass(frozen=True)
class Line:
    sitting: Sitting
    amount: int | None


@dataclass
class Batch:
    number: int
    kind: Kind
    plan: str
    made_at: float
    mark: Mark | None = None
    lines: list[Line] = field(default_factory=list)

    @property
    def total(self) -> int:
        return sum(line.amount or 0 for line in self.lines)

    @property
    def text(self) -> str:
        """Prolific's page takes participant ids for bonuses, and recommends submission ids for approvals."""
        if self.kind == "approve":
            return "".join(f"{line.sitting.submission}\n" for line in self.lines)
        return "".join(f"{line.sitting.participant},{pay.money(line.amount or 0)}\n" for line in self.lines)


@dataclass(frozen=True)
class Request:
    kind: Kind
    platform_study: str
    approved: bool
    """Take everyone who is not in doubt."""
    also: Collection[int]
    """Sittings in doubt to take."""
    amount: str = ""
    reward: str = ""
    again: bool = False
    """Take also those who are on an earlier list of bonuses."""


@dataclass(frozen=True)
class Plan:
    lines: Sequence[Line]
    earlier: int
    """How many of those asked for are on an earlier list."""
    total: int
    is_large: bool
    """The bonus is more than the reward, so the lead must type the total."""
    digest: str


class Ledger:
    def __init__(self, tx: Transaction) -> None:
        self.sittings = pay.sittings(tx)
        by_id = {each.id: each for each in self.sittings}
        self.batches: dict[int, Batch] = {}
        self.last_number = 0
        events = select(audit_event).where(audit_event.c.action.in_((_LINE, _MARK))).order_by(audit_event.c.id)
        for event in tx.execute(events):
            details, number = event.details, event.details["list"]
            self.last_number = max(self.last_number, number)
            if event.action == _LINE:
                batch = self.batches.setdefault(
                    number, Batch(number, details["kind"], details["plan"], event.created_at)
                )
                # A later link can change both, and a list stays as it was previewed.
                sitting = replace(
                    by_id[details["participation"]], platform_study=details["study"], submission=details["submission"]
                )
                batch.lines.append(Line(sitting, details["amount"]))
            elif number in self.batches:
                self.batches[number].mark = details["mark"]

    def of_study(self, platform_study: str) -> list[Batch]:
        return [each for each in self.batches.values() if each.lines[0].sitting.platform_study == platform_study]

    def listed(self, kind: Kind, platform_study: str) -> list[Line]:
        standing = (each for each in self.of_study(platform_study) if each.kind == kind and each.mark != "discarded")
        return [line for batch in standing for line in batch.lines]

    def plan(self, request: Request) -> Plan:
        is_bonus = request.kind == "bonus"
        amount = pay.hundredths(request.amount, "bonus") if is_bonus else None
        is_large = amount is not None and amount > pay.hundredths(request.reward, "reward")
        cleared = {line.sitting.id for line in self.listed("approve", request.platform_study)}
        asked = {}
        for each in self.sittings:
            is_chosen = each.verdict == "doubt" and each.id in request.also
            is_approved = request.approved and (each.verdict == "approve" or each.id in cleared)
            key = _key(each, request.kind)
            if key and each.platform_study == request.platform_study and (is_chosen or is_approved):
                asked[key] = each
        earlier = asked.keys() & {
            _key(line.sitting, request.kind) for line in self.listed(request.kind, request.platform_study)
        }
        lines = [
            Line(each, amount) for key, each in asked.items() if key not in earlier or (is_bonus and request.again)
        ]
        if not lines:
            raise Refusal(
                "Everyone chosen is on an earlier list." if earlier else "Nobody was chosen, so there is no list."
            )
        summary = (
            self.last_number,
            request.kind,
            amount,
            [(line.sitting.id, line.sitting.submission) for line in lines],
        )
        digest = sha256_of(repr(summary))[:16]
        return Plan(lines, len(earlier), (amount or 0) * len(lines), is_large, digest)


def _key(sitting: Sitting, kind: Kind) -> str | None:
    return sitting.submission if kind == "approve" else sitting.participant


def make(study: Study, actor: str, request: Request, seen: str, typed_total: str) -> None:
    """Record the plan whose digest is `seen`. Doing so twice changes nothing."""
    with study.writing() as tx:
        ledger = Ledger(tx)
        if any(batch.plan == seen for batch in ledger.batches.values()):
            return
        plan = ledger.plan(request)
        if plan.digest != seen:
            raise Conflict("The people or the lists have changed since your preview, so no list was made. Look again.")
        if plan.is_large and pay.hundredths(typed_total, "total") != plan.total:
            raise Refusal("That is not the total of {total}, so no list was made.", total=pay.money(plan.total))
        for number, lines in enumerate(batched(plan.lines, MOST_LINES[request.kind]), ledger.last_number + 1):
            for line in lines:
                details = {"list": number, "kind": request.kind, "plan": seen, "amount": line.amount}
                details |= {"study": request.platform_study, "submission": line.sitting.submission}
                tx.audit(actor, _LINE, about=line.sitting.annotator_id, participation=line.sitting.id, **details)
            tx.audit(actor, _MARK, list=number, mark=None)  # outlasts erasures, so that no number is used twice


def mark(study: Study, actor: str, number: int, new: Mark, seen: str) -> Batch:
    """`seen` is the mark that the lead's page showed, so that an old tab cannot fetch a list as if it were new."""
    with study.writing() as tx:
        if not (batch := Ledger(tx).batches.get(number)):
            raise NotFound("There is no list {number}.", number=number)
        if batch.mark == new != "downloaded":
            return batch
        if batch.mark in ("pasted", "discarded") or (new == "downloaded" and (batch.mark or "") != seen):
            raise Conflict(
                "List {number} was {mark} already. Check on Prolific before you paste it again.",
                number=number,
                mark=batch.mark or "made",
            )
        if new == "pasted" and not batch.mark:
            raise Conflict("List {number} has not been downloaded yet, so it was not marked.", number=number)
        tx.audit(actor, _MARK, list=number, mark=new)
        return batch
