"""The `labels` export of Dissensus itself, alone or from a bundle. It is taken as it stands."""

from ..item_columns import FIELD_PREFIX
from ..labels.answers import Answers, LabelTable, stack
from ..labels.request import Request
from ..labels.table import Table

NAME = "dissensus"
DESCRIPTION = "a labels export of Dissensus"
AGREEMENT_VALUE, AGREEMENT_ROUND = "agreement_value", "agreement_round"
AGREEMENT_GUIDELINES = "agreement_guideline_version"
"""After a targeted round, the columns for the answers that agreement rests on."""
AFTER_SUGGESTION = "after_suggestion"
_COLUMNS = ("item_id", "annotator", "scheme", "value")
_MARKS = frozenset(
    {"kind", "submitted_at", "seconds", "round", "guideline_version", "excluded", "model", "extra", "over_quota"}
    | {"simulated", "superseded", "targeted", AFTER_SUGGESTION, AGREEMENT_VALUE, AGREEMENT_ROUND, AGREEMENT_GUIDELINES}
)


def recognises(table: Table, request: Request) -> bool:
    is_told = request.item_columns or request.annotator_columns or request.label_columns or request.annotator_from_file
    return not is_told and table.has(*_COLUMNS) and (table.has("submitted_at") or table.has("round", "excluded"))


def read(table: Table, request: Request) -> LabelTable:
    item, annotator, scheme, value = table.chosen(_COLUMNS)
    roles = {"item": [item], "annotator": [annotator], "scheme": [scheme], "label": [value]}
    answers = Answers(item.texts, annotator.texts, scheme.texts, value.exact_texts)
    known = _MARKS | {column.name for column in table if column.name.startswith(FIELD_PREFIX)}
    return stack(table, [answers], roles, is_exact=True, known_columns=known)


def agreement_values(table: LabelTable) -> list[str]:
    """That column's cell for each answer. Empty if the table is no export that has it."""
    column = next((column for column in table.unused if column.name == AGREEMENT_VALUE), None)
    return list(map(column.exact_texts.__getitem__, table.rows)) if column and table.is_exact else []
