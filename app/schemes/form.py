"""A form is the schemes of one page. This checks it as a config, and checks what is sent for it."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from itertools import islice
from typing import Any

from ..problems import MAX_PROBLEMS, did_you_mean
from ..section import Mistake
from ..units import turn_key
from .base import Fields, InvalidAnswer, Scheme, Value, first_few
from .conditions import Condition
from .each_turn import EachTurn
from .keys import key_mistakes
from .variables import Kind

Answers = dict[str, Value]


class InvalidAnswers(Exception):
    def __init__(self, errors: Mapping[str, InvalidAnswer]) -> None:
        super().__init__("; ".join(f"{scheme}: {error}" for scheme, error in errors.items()))
        self.errors = errors


def answerable(schemes: Sequence[Scheme]) -> dict[str, Scheme]:
    """Every key that a form's answers can have, with the scheme that checks it."""
    parts = (part for scheme in schemes for part in (scheme, *scheme.companions()) if part.takes_answer)
    return {part.name: EachTurn.of(part) if part.turn_level else part for part in parts}


def has_no_turn(schemes: Sequence[Scheme], fields: Fields) -> bool:
    """Whether the form asks about turns and this item has none of them. It may then be submitted with no answer."""
    bindings = [scheme.turn_binding for scheme in schemes if scheme.turn_level]
    return bool(bindings) and not any(binding.asked(fields) for binding in bindings)


def unknown_schemes(sent: Iterable[str], asked: Container[str]) -> dict[str, InvalidAnswer]:
    """An error for each of the first names that no question has, short enough for a reply."""
    unknown = (name[:200] for name in sent if name not in asked)
    return {name: InvalidAnswer("answer_unknown_scheme") for name in islice(unknown, MAX_PROBLEMS)}


def parse_answers(schemes: Sequence[Scheme], sent: Mapping[str, Any], fields: Fields) -> Answers:
    """The canonical value of each scheme that is shown and answered. Raises `InvalidAnswers` with all at fault."""
    asked = answerable(schemes)
    errors = unknown_schemes(sent, asked)
    answers: Answers = {}
    shown = []
    for name in _watched_first(asked):
        if not _is_shown(asked[name], asked, answers):
            continue
        scheme = asked[name].for_item(fields)
        try:
            if isinstance(scheme, EachTurn):
                value = _take_turns(scheme, sent.get(name), errors)
            else:
                value = None if sent.get(name) is None else scheme.take(sent[name])
                shown.append(scheme)
        except InvalidAnswer as error:
            errors[name] = error
            continue
        if value is not None:
            answers[name] = value
    for scheme in shown:
        try:
            _check_complete(scheme, answers)
        except InvalidAnswer as error:
            errors[scheme.name] = error
    if errors:
        raise InvalidAnswers(errors)
    return {name: answers[name] for name in asked if name in answers}


def _take_turns(scheme: EachTurn, raw: Any, errors: dict[str, InvalidAnswer]) -> Answers | None:
    """Each turn's fault is added to `errors` under that turn's question."""
    sent = {turn_key(scheme.name, int(n)): (n, part) for n, part in scheme.checked({} if raw is None else raw).items()}
    taken = {}
    for question in scheme.questions():
        number, part = sent.get(question.name, ("", None))
        try:
            value = None if part is None else question.take(part)
            _check_complete(question, {} if value is None else {question.name: value})
        except InvalidAnswer as error:
            errors[question.name] = error
            continue
        if value is not None:
            taken[number] = value
    return taken or None


def suggestions(schemes: Sequence[Scheme], fields: Fields, answers: Answers | None = None) -> Answers:
    """What the page showed as a model's suggestion. Given the `answers`, questions that they hide are left out."""
    asked = answerable(schemes)
    unseen = set() if answers is None else hidden(asked, answers)
    shown = {name: scheme.for_item(fields).suggestion() for name, scheme in asked.items() if name not in unseen}
    return {name: value for name, value in shown.items() if value is not None}


def hidden(asked: Mapping[str, Scheme], answers: Answers) -> set[str]:
    """The questions that these answers hide. A hidden question's own answer counts for nothing."""
    standing = dict(answers)
    names = set()
    for name in _watched_first(asked):
        if not _is_shown(asked[name], asked, standing):
            names.add(name)
            standing.pop(name, None)
    return names


def _check_complete(scheme: Scheme, answers: Answers) -> None:
    if scheme.name in answers:
        scheme.demand(answers[scheme.name])
        scheme.check_among(answers[scheme.name], answers)
    elif scheme.required and not scheme.is_answered_by(answers):
        raise InvalidAnswer("answer_required")


def _conditions(scheme: Scheme) -> tuple[Condition, ...]:
    return scheme.display_logic.show_when if scheme.display_logic else ()


def _is_shown(scheme: Scheme, asked: Mapping[str, Scheme], answers: Answers) -> bool:
    """A part of a form, as in training or adjudication, may lack what a question depends on. Then it is shown."""
    if scheme.display_logic is None or any(condition.scheme not in asked for condition in _conditions(scheme)):
        return True
    return scheme.display_logic.holds(answers)


def _watched_first(asked: Mapping[str, Scheme]) -> list[str]:
    if not any(scheme.display_logic for scheme in asked.values()):
        return list(asked)
    watched = {name: [c.scheme for c in _conditions(scheme) if c.scheme in asked] for name, scheme in asked.items()}
    return list(TopologicalSorter(watched).static_order())


def form_mistakes(schemes: Sequence[Scheme], under: str) -> Iterator[Mistake]:
    """What is wrong between the schemes that stand under a config key."""
    for mistake in (*_name_mistakes(schemes), *_logic_mistakes(schemes), *key_mistakes(schemes)):
        yield replace(mistake, at=(under, *mistake.at))


def _name_mistakes(schemes: Sequence[Scheme]) -> Iterator[Mistake]:
    seen = set()
    for index, scheme in enumerate(schemes):
        for part in (scheme, *scheme.companions()):
            if part.name in seen:
                yield Mistake(f"Two schemes are named '{part.name}'. Rename one.", (index, "name"))
            seen.add(part.name)


def _logic_mistakes(schemes: Sequence[Scheme]) -> Iterator[Mistake]:
    asked = answerable(schemes)
    for index, scheme in enumerate(schemes):
        for position, condition in enumerate(_conditions(scheme)):
            at = (index, "display_logic", "show_when", position)
            if condition.scheme in asked:
                yield from _unknown_labels(condition, asked[condition.scheme], (*at, "value"))
            else:
                hint = did_you_mean(condition.scheme, asked) or f" Use one of: {', '.join(asked)}."
                yield Mistake(f"'{scheme.name}' depends on '{condition.scheme}', which is no question here.{hint}", at)
    try:
        _watched_first(asked)
    except CycleError as error:
        circle = error.args[1]
        index = next(index for index, scheme in enumerate(schemes) if answerable([scheme]).keys() & circle)
        message = f"These questions wait for each other: {' -> '.join(circle)}. Remove one of the conditions."
        yield Mistake(message, (index, "display_logic"))


def _unknown_labels(condition: Condition, watched: Scheme, at: tuple[str | int, ...]) -> Iterator[Mistake]:
    """A misspelt label would hide a question from everyone, and nobody would notice until the export."""
    variables = watched.variables()
    if len(variables) != 1 or variables[0].kind not in (Kind.NOMINAL, Kind.SET) or not variables[0].labels:
        return
    if condition.operator.removeprefix("not_") not in ("equals", "contains"):
        return
    labels = variables[0].labels
    for value in condition.value:
        alone = condition.model_copy(update={"operator": condition.operator.removeprefix("not_"), "value": (value,)})
        if not any(map(alone.holds, labels)):
            hint = did_you_mean(value, labels) or f" Use one of: {first_few(labels)}."
            yield Mistake(f"'{value}' is not a label of '{watched.name}'.{hint}", at, "hazard")
