"""The votes in the `labels` export of a blind comparison, as its study counts them."""

from collections import defaultdict

from ..schemes.pairwise import BOTH_BAD, PROMPT_ID, TIE
from ..schemes.variables import Kind, Variable
from .cells import decode_cell
from .labels.table import Table
from .votes import Outcome, Votes

UNCOUNTED = {"excluded": "of excluded annotators", "model": "of models", "superseded": "under replaced guidelines"}
"""The columns of an export that mark an answer as not counting, and the words for such answers."""
_READ = ("item_id", "annotator", "scheme", "system_a", "system_b", "chosen", "swapped")


def is_export(table: Table) -> bool:
    return table.has(*_READ, "left_system")


def refuse_history(table: Table) -> None:
    if is_export(table) and table.has("revision", "latest"):
        raise table.error("This is a history export, which holds replaced answers too. Export labels, and use that.")


def _latest(table: Table) -> Table:
    """Exports of several nights or rounds may be joined, and a study counts a person's latest answer to a pair."""
    keys = list(zip(*(column.texts for column in table.chosen(_READ[:3])), strict=True))
    rounds, times = (own.texts if (own := table.get(name)) else [""] * len(keys) for name in ("round", "submitted_at"))
    in_order = sorted(range(len(keys)), key=lambda row: (rounds[row].zfill(10), times[row]))
    latest = {keys[row]: row for row in in_order}
    return table.without([latest[key] != row for row, key in enumerate(keys)], "answers that a later row replaces")


def read(table: Table) -> tuple[dict[str, Votes], Table]:
    """By variable, with the table of the rows that count. A system stands on the side where the annotator saw it."""
    table = _latest(table)
    for flag, which in UNCOUNTED.items():
        if column := table.get(flag):
            table = table.without([text.casefold() == "true" for text in column.texts], f"answers {which}")
    table = table.without([not text for text in table.chosen(["chosen"])[0].texts], "answers that are no vote")
    prompts = (table.get(PROMPT_ID) or table.chosen(["item_id"])[0]).texts
    found: dict[str, Votes] = defaultdict(Votes)
    rows = zip(*(column.texts for column in table.chosen(_READ)), strict=True)
    for row, (item, annotator, scheme, first, second, chosen, swapped) in enumerate(rows):
        left, right = (second, first) if swapped.casefold() == "true" else (first, second)
        outcomes: dict[str, Outcome] = {left: "left", right: "right", TIE: "tie", BOTH_BAD: "both_bad"}
        by_part = decode_cell(chosen) if chosen not in outcomes else chosen
        for part, choice in by_part.items() if isinstance(by_part, dict) else [(None, chosen)]:
            if choice is None:
                continue
            if str(choice) not in outcomes:
                message = f"The choice {chosen[:60]!r} is neither of this row's systems. Export the labels again."
                raise table.error(message, row)
            votes = found[Variable(scheme, Kind.NOMINAL, part=part).name]
            votes.items.append(item)
            votes.annotators.append(annotator)
            votes.prompts.append(prompts[row] or item)
            votes.left.append(left)
            votes.right.append(right)
            votes.outcomes.append(outcomes[str(choice)])
            votes.has_sides.append(bool(swapped))
    return dict(found), table
