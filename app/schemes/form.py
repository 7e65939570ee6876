"""A form is the schemes of one page. This checks it as a config, and checks what is sent for it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ..section import Mistake
from .base import Fields, InvalidAnswer, Scheme, Value
from .keys import key_mistakes

Answers = dict[str, Value]


class InvalidAnswers(Exception):
    def __init__(self, errors: Mapping[str, InvalidAnswer]) -> None:
        super().__init__("; ".join(f"{scheme}: {error}" for scheme, error in errors.items()))
        self.errors = errors


def parse_answers(schemes: Sequence[Scheme], sent: Mapping[str, Any], fields: Fields) -> Answers:
    """The canonical value of each answered scheme. Raises `InvalidAnswers` with every scheme at fault."""
    asked = {scheme.name: scheme for scheme in schemes if scheme.takes_answer}
    errors = {name: InvalidAnswer("answer_unknown_scheme") for name in sent if name not in asked}
    answers = {}
    for name, scheme in asked.items():
        try:
            value = None if sent.get(name) is None else scheme.for_item(fields).parse(sent[name])
        except InvalidAnswer as error:
            errors[name] = error
            continue
        if value is not None:
            answers[name] = value
        elif scheme.required:
            errors[name] = InvalidAnswer("answer_required")
    if errors:
        raise InvalidAnswers(errors)
    return answers


def suggestions(schemes: Sequence[Scheme], fields: Fields) -> Answers:
    """What the page showed as a model's suggestion, which is recorded beside the answer."""
    shown = {scheme.name: scheme.for_item(fields).suggestion() for scheme in schemes}
    return {name: value for name, value in shown.items() if value is not None}


def form_mistakes(schemes: Sequence[Scheme], under: str) -> Iterator[Mistake]:
    """What is wrong between the schemes that stand under a config key."""
    names = [scheme.name for scheme in schemes]
    for index, name in enumerate(names):
        if names.index(name) < index:
            yield Mistake(f"Two schemes are named '{name}'. Rename one.", (under, index, "name"))
    for mistake in key_mistakes(schemes):
        yield replace(mistake, at=(under, *mistake.at))
