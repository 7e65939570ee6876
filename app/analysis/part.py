"""The base of every model in a report."""

from pydantic import BaseModel, ConfigDict


class Part(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, from_attributes=True, defer_build=True)
