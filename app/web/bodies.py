"""The base of every JSON request body."""

from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from ..formats.cells import UNSTORABLE, storable
from ..formats.limits import MAX_NESTING
from ..store.tables.columns import to_json
from ..study.refusals import Refusal

MAX_VALUES = 100_000
MAX_COMMENT_LENGTH = 10_000


def _within_limit(comment: str) -> str:
    """People can meet this limit by typing, so they are told in their own language."""
    if len(comment) > MAX_COMMENT_LENGTH:
        raise Refusal("comment_too_long", length=f"{len(comment):,}", most=f"{MAX_COMMENT_LENGTH:,}")
    return comment


Comment = Annotated[str, AfterValidator(_within_limit), Field(json_schema_extra={"maxLength": MAX_COMMENT_LENGTH})]


class Body(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _storable(cls, data: Any) -> Any:
        """Python's JSON reader lets through what no database takes: NaN, NUL and half characters."""
        if not isinstance(data, dict):
            raise ValueError("send a JSON object, with the header Content-Type: application/json")
        _require_modest(data)
        text = to_json(data)
        return storable(data) if r"\u0000" in text or UNSTORABLE.search(text) else data


def _require_modest(data: dict[str, Any]) -> None:
    """It goes level by level and stops at a limit, so that no later step takes long."""
    level: list[Any] = [data]
    count = 1
    for _ in range(MAX_NESTING):
        count += sum(map(len, level))
        if count > MAX_VALUES:
            raise ValueError(f"the JSON holds over {MAX_VALUES:,} values. Send fewer")
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, (list, dict))
        ]
        if not level:
            return
    raise ValueError(f"the JSON is nested over {MAX_NESTING} levels deep. Flatten it")
