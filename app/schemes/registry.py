"""Finds the annotation types, so that adding one touches no file but its own."""

import pkgutil
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, SerializeAsAny, ValidationInfo

from ..problems import did_you_mean
from ..resources import shipped
from .base import Scheme


@cache
def scheme_types() -> dict[str, type[Scheme]]:
    """Each module that has a template of the same name, with the `Scheme` subclass that it defines."""
    types = {}
    for found in pkgutil.iter_modules([str(Path(__file__).parent)]):
        if (shipped("templates") / "schemes" / f"{found.name}.html").exists():
            module = import_module(f".{found.name}", __package__)
            classes = [value for value in vars(module).values() if isinstance(value, type)]
            [types[found.name]] = [c for c in classes if issubclass(c, Scheme) and c.__module__ == module.__name__]
    return types


def _of_its_type(block: Any, info: ValidationInfo) -> Any:
    if not isinstance(block, dict):
        return block
    types = scheme_types()
    name = block.get("annotation_type")
    if not isinstance(name, str):
        raise ValueError(f"annotation_type is missing. Add one of: {', '.join(types)}")
    if name not in types:
        hint = did_you_mean(name, types) or f" Use one of: {', '.join(types)}."
        raise ValueError(f"the annotation_type '{name}' is not supported.{hint}")
    return types[name].model_validate(block, context=info.context)


AnyScheme = Annotated[SerializeAsAny[Scheme], BeforeValidator(_of_its_type)]
