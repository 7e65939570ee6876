"""Joins JavaScript modules into one, so that a page needs one request for them and the project no build step.

Each module keeps its own scope and its lines. Only named imports and exported declarations are understood, and any
other form is refused.
"""

import json
import posixpath
import re
from collections.abc import Mapping, Sequence
from graphlib import TopologicalSorter
from pathlib import Path
from typing import NamedTuple

_IMPORT = re.compile(r'^import (\{[\w\s,$]*\}) from "(\.[^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|class|function|async function) ([\w$]+))", re.MULTILINE)
_OTHER_FORM = re.compile(r"^(?:import|export)\b(?!\()|\bimport\.meta\b", re.MULTILINE)
_LATE_IMPORT = re.compile(r"\bimport\(")
# A step names its widgets' scripts by address. After an upgrade that is a new one, which the browser must fetch.
_START = """\
const $modules = new Map();
const $address = (name) => new URL(`../${name}`, import.meta.url).href;
const $import = async (address) => $modules.get(new URL(address, import.meta.url).href) ?? import(address);
"""


class Joined(NamedTuple):
    """To be served from a folder beside the modules' own."""

    script: str
    source_map: str
    """With this, a browser's tools show an error at its own file and line."""


def join(files: Mapping[str, Path], main: str, late: Sequence[str] = ()) -> Joined:
    """`main`, the modules that it may ask for with `import()`, and all that these import."""
    sources: dict[str, str] = {}
    order = TopologicalSorter[str]()
    order.add(main, *late)
    waiting = [main, *late]
    for name in waiting:
        if name not in sources:
            sources[name] = files[name].read_text("utf-8")
            imported = [_resolved(name, path) for _, path in _IMPORT.findall(sources[name])]
            order.add(name, *imported)
            waiting += imported
    script, sections = _START, []
    for name in order.static_order():
        lines = "AAAA" + ";AACA" * sources[name].count("\n")  # each line stands for the next of the source
        own_map = {"version": 3, "sources": [f"../{name}"], "names": [], "mappings": lines}
        sections.append({"offset": {"line": script.count("\n") + 1, "column": 0}, "map": own_map})
        script += _enclosed(name, sources[name])
    return Joined(script, json.dumps({"version": 3, "sections": sections}))


def _enclosed(name: str, source: str) -> str:
    def as_constants(found: re.Match[str]) -> str:
        names = re.sub(r" as\b", ":", found[1])
        return f'const {names} = $modules.get($address("{_resolved(name, found[2])}"));'

    exports = ", ".join(exported for _, exported in _EXPORT.findall(source))
    body = _EXPORT.sub(r"\1", _IMPORT.sub(as_constants, source))
    if other := _OTHER_FORM.search(body):
        line = body.count("\n", 0, other.start()) + 1
        raise ValueError(
            f'static/{name}:{line} cannot be joined. Write `import {{ name }} from "./file.js";`, '
            "and `export` only in front of a const, a class or a function."
        )
    body = _LATE_IMPORT.sub("$import(", body)
    return f'$modules.set($address("{name}"), (() => {{\n{body}\nreturn {{ {exports} }};\n}})());\n'


def _resolved(importer: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), path))
