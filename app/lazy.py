"""Lets a package offer names from its modules without loading them all whenever one of them is imported."""

import sys
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module


def offer(
    package: str, modules: Mapping[str, Sequence[str]]
) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """The package's `__getattr__` and `__dir__`. `modules` lists the names that each relative module gives."""
    homes = {name: module for module, names in modules.items() for name in names}

    def find(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(homes[name], package), name)

    return find, lambda: sorted({*vars(sys.modules[package]), *homes})
