"""Writes docs/config.md and docs/config.schema.json from the config models: `python tools/write_reference.py`."""

import ast
import inspect
import json
import re
import sys
from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from dissensus.config import StudyConfig
from dissensus.schemes.base import Scheme
from dissensus.schemes.registry import scheme_types

Schema = dict[str, Any]

DOCS = Path(__file__).parents[1] / "docs"

INTRODUCTION = """\
# Config reference

Use this page to look up any key of a study's YAML file. A *block* is a group of keys indented under another key.
[Potato's names](from-potato.md#other-spellings) for these keys are accepted too. The page is generated from the
source by `python tools/write_reference.py`.

An unknown key gives a warning, or an error if it looks like a real key that is misspelt or in the wrong block.
A key without a value counts as unset. Text keeps its spelling, so the labels `No` and `1.10` are not converted to a
boolean or a number. Paths are relative to the project folder.

For completion and checks in an editor that has the YAML language server, copy
[config.schema.json](config.schema.json) beside your config, and make this its first line:

    # yaml-language-server: $schema=config.schema.json
"""

# Forms that config/rewriting.py changes before the models see them, so that only the editor's schema needs them.
OTHER_FORMS = {
    "StudyConfig": {
        "data_files": "string",
        "phases": "object",
        "list_as_text": "boolean",
        "assignment_strategy": "object",
        "export_annotation_format": "string",
    },
    "DisplayOptions": {"speakers": "array"},
    "Likert": {"labels": "object"},
}
OTHER_NAMES = {("Scheme", "annotation_type"): ["highlight"], ("DisplayField", "type"): ["audio_dialogue"]}
# A rewrite may supply any other required key, so an editor must not ask for it.
ALWAYS_REQUIRED = {"annotation_type", "annotation_task_name", "item_properties", "id_key", "text_key", "key"}

_STANDARD_NAMES = {"ge": "minimum", "gt": "exclusiveMinimum", "le": "maximum", "lt": "exclusiveMaximum"}
_TOPICS = {
    "StudyConfig": "Study",
    "CrowdKeys": "Crowd platforms",
    "PhaseKeys": "Pages before and after",
    "AdjudicationKeys": "Settling split items",
    "OidcKeys": "Single sign-on",
}
_WORDS = {"string": "text", "integer": "whole number", "number": "number", "boolean": "true or false"}
_BOUNDS = {"minimum": "from", "exclusiveMinimum": "above", "maximum": "up to", "exclusiveMaximum": "below"}


class _AsWritten(GenerateJsonSchema):
    """Adds the short forms that a model's validators expand, such as a label written as its name."""

    def function_before_schema(self, schema: Any) -> Schema:
        full = super().function_before_schema(schema)
        expand = schema["function"]["function"]
        if schema["function"]["type"] != "no-info":
            return full
        if isinstance(_tried(expand, "word"), dict | list | tuple):
            return {"anyOf": [full.get("items", {"type": "string", "short": True}), full]}
        if _tried(expand, "-1") is None:
            return {"anyOf": [full, {"const": -1}]}
        return full

    def generate_inner(self, schema: Any) -> Schema:
        """Pydantic leaves a bound on a validated number under its own name for it."""
        return {_STANDARD_NAMES.get(key, key): value for key, value in super().generate_inner(schema).items()}

    def model_schema(self, schema: Any) -> Schema:
        """Pydantic could read the docstrings itself, but would parse the source at every start of every command."""
        block = super().model_schema(schema)
        for key, described in block.get("properties", {}).items():
            home = next(model for model in schema["cls"].__mro__ if key in inspect.get_annotations(model))
            if docstring := _docstrings(home).get(key):
                described["description"] = docstring
        return block

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


@cache
def _docstrings(model: type) -> dict[str, str]:
    """The text that stands under each attribute of the class."""
    (definition,) = ast.parse(inspect.getsource(model)).body
    assert isinstance(definition, ast.ClassDef)
    found = {}
    for statements in pairwise(definition.body):
        match statements:
            case ast.AnnAssign(target=ast.Name(id=key)), ast.Expr(value=ast.Constant(value=str(text))):
                found[key] = inspect.cleandoc(text)
    return found


def _tried(expand: Callable[[str], Any], value: str) -> Any:
    try:
        return expand(value)
    except ValueError:
        return value


class Models:
    """Each block of the config as a JSON Schema, by its model's name."""

    def __init__(self) -> None:
        types = scheme_types()
        models = [(model, "validation") for model in (StudyConfig, *types.values())]
        references, everything = models_json_schema(models, schema_generator=_AsWritten)  # type: ignore[arg-type]
        self.blocks: dict[str, Schema] = everything["$defs"]
        self.types = {name: _target(references[model, "validation"]) for name, model in sorted(types.items())}

    def undescribed(self) -> list[str]:
        keys = ((name, *entry) for name, block in self.blocks.items() for entry in block.get("properties", {}).items())
        return [f"{name}.{key}" for name, key, schema in keys if not schema.get("description")]


def _target(reference: Schema) -> str:
    return str(reference["$ref"]).rpartition("/")[2]


# ---- The schema for editors


def editor_schema(models: Models) -> Schema:
    blocks = {name: _lenient(block) for name, block in models.blocks.items()}
    for name, forms in OTHER_FORMS.items():
        keys = blocks[name]["properties"]
        for key, form in forms.items():
            keys[key] = {"description": keys[key]["description"], "anyOf": [keys[key], {"type": form}]}
    blocks["Scheme"]["properties"]["annotation_type"] = {"description": "The widget.", "enum": list(models.types)}
    for (name, key), names in OTHER_NAMES.items():
        blocks[name]["properties"][key]["enum"] += names
    blocks["Scheme"]["allOf"] = [
        {"if": {"properties": {"annotation_type": {"const": kind}}}, "then": {"$ref": f"#/definitions/{name}"}}
        for kind, name in models.types.items()
    ]
    for name in models.types.values():
        own = blocks[name]["properties"].items()
        blocks[name]["properties"] = {key: schema for key, schema in own if key not in Scheme.model_fields}
    root = blocks.pop("StudyConfig") | {"title": "A Dissensus study"}
    return {"$schema": "http://json-schema.org/draft-07/schema#", **root, "definitions": blocks}


def _lenient(schema: Schema) -> Schema:
    """As the YAML reader is: any scalar counts as text, and a key without a value is unset."""
    kept = {key: value for key, value in schema.items() if key not in ("short", "format", "writeOnly", "title")}
    if "$ref" in kept:
        kept["allOf"] = [{"$ref": kept.pop("$ref").replace("$defs", "definitions")}]
    if kept.get("type") == "string" and "enum" not in kept:
        kept["type"] = ["string", "number", "boolean"]
    if "required" in kept:
        kept["required"] = [key for key in kept["required"] if key in ALWAYS_REQUIRED]
    if "properties" in kept:
        kept["properties"] = {key: _lenient(part) for key, part in kept["properties"].items()}
    for key in ("anyOf", "prefixItems"):
        if key in kept:
            kept[key.replace("prefixItems", "items")] = [_lenient(part) for part in kept.pop(key)]
    for key in ("items", "additionalProperties"):
        if isinstance(kept.get(key), dict):
            kept[key] = _lenient(kept[key])
    return kept


# ---- The page


class Page:
    def __init__(self, models: Models) -> None:
        self.models = models
        self.titles = {"Scheme": "Schemes"}  # of the blocks that have, or are about to get, a section
        self.waiting: list[str] = []

    def lines(self) -> Iterator[str]:
        yield INTRODUCTION
        study = self.models.blocks["StudyConfig"]
        for model in dict.fromkeys([StudyConfig, *reversed(StudyConfig.__mro__)]):
            if issubclass(model, BaseModel) and (keys := _own_keys(model)):
                title = _TOPICS.get(model.__name__) or _spaced(model.__name__.removesuffix("Keys"))
                yield f"## {title}\n"
                yield from self._table(study, keys)
        yield "## Schemes\n\nEach entry of `annotation_schemes` takes these keys, and those of its type.\n"
        yield from self._table(self.models.blocks["Scheme"], list(Scheme.model_fields))
        for kind, name in self.models.types.items():
            summary = inspect.getdoc(sys.modules[scheme_types()[kind].__module__]) or ""
            yield f"## Type `{kind}`\n\n{summary}\n"
            block = self.models.blocks[name]
            yield from self._table(block, [key for key in block["properties"] if key not in Scheme.model_fields])

    def _table(self, block: Schema, keys: list[str], path: str = "") -> Iterator[str]:
        """A table of keys, and then a section for each block that it is the first to mention."""
        if not keys:
            return
        yield "| Key | Value | Default | Meaning |\n|---|---|---|---|"
        for key in keys:
            schema = block["properties"][key]
            default = "required" if key in block.get("required", ()) else _default(schema)
            cells = (f"`{key}`", self._value(schema, path + key), default, schema.get("description", ""))
            yield "| " + " | ".join(" ".join(cell.split()).replace("|", "\\|") for cell in cells) + " |"
        yield ""
        mentioned, self.waiting = self.waiting, []
        for name in mentioned:
            title, inner = self.titles[name], self.models.blocks[name]
            yield f"### {title}\n"
            yield from self._table(inner, list(inner["properties"]), title.strip("`") + ".")

    def _value(self, schema: Schema, path: str) -> str:
        if "$ref" in schema:
            return self._block(_target(schema), path)
        if "anyOf" in schema:
            forms = [self._value(form, path) for form in schema["anyOf"] if form.get("type") != "null"]
            return " or ".join(dict.fromkeys(forms))
        if choices := schema.get("enum") or ([schema["const"]] if "const" in schema else None):
            return ", ".join(f"`{choice}`" for choice in choices)
        if schema.get("short"):
            return "one value"
        if schema.get("format") == "path":
            return "path"
        if schema.get("type") == "array":
            return f"list of ({self._value(schema.get('items') or schema.get('prefixItems', [{}])[0], path + '[]')})"
        if schema.get("type") == "object":
            values = schema.get("additionalProperties")
            return f"map to ({self._value(values, path + '.NAME')})" if isinstance(values, dict) else "map"
        bounds = [f"{word} {schema[key]:,.10g}" for key, word in _BOUNDS.items() if key in schema]
        return " ".join([_WORDS.get(schema.get("type", ""), "anything"), *bounds])

    def _block(self, name: str, path: str) -> str:
        if "properties" not in self.models.blocks[name]:
            return "map"
        if name not in self.titles:
            taken = f"`{path}`" in self.titles.values()
            self.titles[name] = f"`{path}` ({_spaced(name).lower()})" if taken else f"`{path}`"
            self.waiting.append(name)
        anchor = re.sub(r"[^\w -]", "", self.titles[name].lower()).replace(" ", "-")
        return f"[{'scheme' if name == 'Scheme' else 'block'}](#{anchor})"


def _own_keys(model: type[BaseModel]) -> list[str]:
    return [key for key in inspect.get_annotations(model) if key in StudyConfig.model_fields]


def _spaced(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).capitalize()


def _default(schema: Schema) -> str:
    default = schema.get("default")
    entries = default if isinstance(default, list) else [default]
    if default in (None, "", []) or any(isinstance(entry, dict) for entry in entries):
        return ""
    return f"`{default if isinstance(default, str) else json.dumps(default, ensure_ascii=False)}`"


def generated() -> dict[Path, str]:
    models = Models()
    page = re.sub(r"(list of|map to) \(([\w ,]+|\[\w+\]\([^()]+\))\)", r"\1 \2", "\n".join(Page(models).lines()))
    schema = json.dumps(editor_schema(models), indent=1, ensure_ascii=False) + "\n"
    return {DOCS / "config.md": page, DOCS / "config.schema.json": schema}


if __name__ == "__main__":
    for file, content in generated().items():
        file.write_text(content, "utf-8", newline="\n")
