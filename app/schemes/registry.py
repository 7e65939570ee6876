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


def scheme_types() -> dict[str, type[Scheme]]:
    return {name: _type_named(name) for name in _names()}


@cache
def _names() -> list[str]:
    """Each module that has a template of the same name."""
    templates = {file.stem for file in (shipped("templates") / "schemes").glob("*.html")}
    return [found.name for found in pkgutil.iter_modules([str(Path(__file__).parent)]) if found.name in templates]


@cache
def _type_named(name: str) -> type[Scheme]:
    """The `Scheme` subclass that the module defines. A study loads only the types that it uses."""
    module = import_module(f".{name}", __package__)
    classes = [value for value in vars(module).values() if isinstance(value, type)]
    [found] = [c for c in classes if issubclass(c, Scheme) and c.__module__ == module.__name__]
    return found


def _of_its_type(block: Any, info: ValidationInfo) -> Any:
    if not isinstance(block, dict):
        return block
    types = _names()
    name = block.get("annotation_type")
    if not isinstance(name, str):
        raise ValueError(f"annotation_type is missing. Add one of: {', '.join(types)}")
    if name not in types:
        hint = did_you_mean(name, types) or f" Use one of: {', '.join(types)}."
        raise ValueError(f"the annotation_type '{name}' is not supported.{hint}")
    return _type_named(name).model_validate(block, context=info.context)


AnyScheme = Annotated[SerializeAsAny[Scheme], BeforeValidator(_of_its_type)]
