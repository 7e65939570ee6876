"""The words of the annotator's pages. The YAML files here map a string's id to its text in each language."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import yaml

_PLACEHOLDER = re.compile(r"\{(\w+)\}")


@cache
def catalogue() -> dict[str, dict[str, str]]:
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    files = sorted(Path(__file__).parent.glob("*.yaml"))
    return {key: texts for file in files for key, texts in yaml.load(file.read_bytes(), loader).items()}


class Strings:
    """One language, with a study's own replacements on top."""

    def __init__(self, language: str = "en", replacements: Mapping[str, str] | None = None) -> None:
        self.language = language
        self.texts = {key: texts.get(language, texts["en"]) for key, texts in catalogue().items()}
        self.texts.update(replacements or {})

    def __call__(self, key: str, /, **values: Any) -> str:
        """The text for an id, with its `{placeholders}` filled. What is not an id stands for itself."""
        text = self.texts.get(key, key)
        return _PLACEHOLDER.sub(lambda match: str(values.get(match[1], match[0])), text) if values else text


class Phrase(Exception):
    """An error that an annotator may read, so it is put into words only once the language is known."""

    def __init__(self, key: str, /, **values: Any) -> None:
        super().__init__(key)
        self.key, self.values = key, values

    def say(self, strings: Strings) -> str:
        return strings(self.key, **self.values)

    def __str__(self) -> str:
        return self.say(Strings())
