"""The base of every JSON request body."""

from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator

from ..formats.cells import is_too_deep, storable
from ..store.tables.columns import to_json


class Body(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _storable(cls, data: Any) -> Any:
        """Python's JSON reader lets through what no database takes: NaN, NUL and half characters."""
        if not isinstance(data, dict):
            raise ValueError("send a JSON object, with the header Content-Type: application/json")
        if is_too_deep(data):
            raise ValueError("the JSON is nested too deeply")
        to_json(data)
        return storable(data)
