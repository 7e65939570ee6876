"""One value for each item and scheme, under the scheme's `aggregation` policy, with where it came from."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from ... import kinds
from ...analysis import analyze
from ...config import StudyConfig
from ...schemes.base import Fields, Scheme, Value
from ...schemes.variables import Kind
from ...store.tables.columns import to_json
from ...units import split_turn, turn_key
from ..answers import disagreement, stored, tallies
from ..context import Transaction
from ..results import evidence, reports
from . import answered_items
from .answered_items import Question
from .decisions import Decision, Outcome

Source = Literal["distribution", "majority", "mace", "model", "adjudicated", "unresolved"]
Why = Literal[
    "tie", "stale_decision", "awaiting_adjudication", "guideline_gap", "no_fit", "too_few_answers", "no_answers"
]
Resolution = tuple[Value, Source, Why | None]

Predictions = Mapping[str, Mapping[str, Value]]
"""Variable -> item -> a model's winner, or None for a tie. An item that was not fitted is absent."""

_FITTED = ("mace", "model")


class Final(NamedTuple):
    item: str
    scheme: str
    policy: str
    value: Value
    source: Source
    why: Why | None
    """Set when the source is `unresolved`."""
    n_answers: int
    decision: Decision | None
    asked: Scheme
    """As it is asked about this item."""
    fields: Fields
    turn: int | None = None


def needs_report(config: StudyConfig) -> bool:
    """Whether `finals` reads the report, which the caller should then refresh first."""
    return any(scheme.policy in _FITTED for scheme in config.schemes.values())


def finals(tx: Transaction, round: int | None = None) -> Iterator[Final]:
    """In item order, then the config's. With `round`, its items from its answers alone."""
    predictions = _predictions(tx, round) if needs_report(tx.config) else {}
    schemes = tx.config.schemes

    def tally(given: tuple[str, str]) -> Resolution:
        scheme = schemes[given[0]]
        return _shaped(scheme, _counted(tx.config, scheme, json.loads(given[1])))

    # Many items have the same answers.
    tallied = stored.Memo(tally, lambda given, resolution: stored.weight(given[1], repr(resolution)))
    for answered in answered_items.every(tx, round):
        for name, question in answered.questions.items():
            asked, policy = question.scheme, question.scheme.policy
            is_as_configured = asked is schemes.get(name)
            scheme, turn = (name, None) if is_as_configured or not asked.turn else split_turn(name)
            if question.decision:
                resolution = _shaped(asked, _decided(question, question.decision))
            elif question.answers and policy in _FITTED:
                resolution = _shaped(asked, _predicted(question, turn_key(answered.key, turn), predictions))
            elif is_as_configured:
                resolution = tallied[name, to_json(question.values)]
            else:
                resolution = _shaped(asked, counted(tx.config, question))
            grounds = len(question.answers), question.decision
            yield Final(answered.key, scheme, policy, *resolution, *grounds, asked, answered.fields, turn)


def _shaped(scheme: Scheme, resolution: Resolution) -> Resolution:
    value, source, why = resolution
    if value is not None and gives_shares(scheme):
        value = _as_shares(scheme, value, source)
    elif source == "adjudicated" and scheme.policy != "distribution":
        value = tallies.majority(scheme, [value]).value  # a vote's shape is not always an answer's, as in a ranking
    return value, source, why


def gives_shares(scheme: Scheme) -> bool:
    """Whether one answer is a distribution already. Its final value is then always shares of 1."""
    return any(kinds.of(variable.kind).is_soft for variable in scheme.variables())


def _as_shares(scheme: Scheme, value: Value, source: Source) -> Value:
    """From an adjudicator's points, or from the label that won a vote or a model's fit."""
    if source == "distribution":
        return value
    if source == "adjudicated":
        return tallies.distribution(scheme, [value])
    (variable,) = scheme.variables()
    return kinds.of(variable.kind).distribution(variable, [{value: 1.0}])


def counted(config: StudyConfig, question: Question) -> Resolution:
    """What the answers alone give under `distribution`, `majority` or `adjudicate`."""
    return _counted(config, question.scheme, question.values)


def _counted(config: StudyConfig, scheme: Scheme, values: Sequence[Value]) -> Resolution:
    if not values:
        return None, "unresolved", "no_answers"
    if scheme.policy == "distribution":
        return tallies.distribution(scheme, values), "distribution", None
    vote = tallies.majority(scheme, values)
    if scheme.policy == "adjudicate":
        if len(values) < config.adjudication.min_annotations:
            return None, "unresolved", "too_few_answers"
        agreement = disagreement.agreement(scheme, values)
        if not vote.settled or (agreement is not None and agreement < config.adjudication.agreement_threshold):
            return None, "unresolved", "awaiting_adjudication"
    return (vote.value, "majority", None) if vote.settled else (vote.value, "unresolved", "tie")


def _decided(question: Question, decision: Decision) -> Resolution:
    if decision.stale:
        return None, "unresolved", "stale_decision"
    if decision.outcome is Outcome.GUIDELINE_GAP:
        return None, "unresolved", "guideline_gap"
    if decision.outcome is Outcome.DISTRIBUTION:
        return tallies.distribution(question.scheme, question.values), "distribution", None
    return decision.value, "adjudicated", None


def _predicted(question: Question, key: str, predictions: Predictions) -> Resolution:
    variables = tallies.observed(question.scheme, question.values)
    names = {each: split_turn(each.name)[0] if question.scheme.turn else each.name for each in variables}
    if not variables or any(key not in predictions.get(name, {}) for name in names.values()):
        return None, "unresolved", "no_fit"
    vote = tallies.assemble(question.scheme, {variable: predictions[name][key] for variable, name in names.items()})
    if not vote.settled:
        return vote.value, "unresolved", "tie"
    return vote.value, "mace" if question.scheme.policy == "mace" else "model", None


def _predictions(tx: Transaction, round: int | None) -> Predictions:
    """The stored report has every round's answers, so one round's are fitted here."""
    if round is None:
        report = reports.latest_json(tx)
    else:
        report = analyze(evidence.gather(tx, round=round), only="mace").model_dump_json()
    found = {}
    for name, part in json.loads(report or "{}").get("schemes", {}).items():
        scheme = tx.config.schemes.get(part["scheme"])
        if scheme and scheme.policy == "mace":
            fits, by_label = part["mace"], kinds.of(Kind(part["level"])).has_independent_labels
            found[name] = _mace_sets(fits, part["items"]) if by_label else fits[0]["labels"]
        elif scheme and scheme.policy == "model":
            fitted = (row for row in part["items"] if row["best_label_probability"] is not None)
            found[name] = {row["id"]: row["best_label"] for row in fitted}
    return found


def _mace_sets(fits: list[dict[str, Any]], items: list[dict[str, Any]]) -> dict[str, Value]:
    """A set has a fit for each label, but none for a label that nobody ever ticked, or everybody always did."""
    fitted = set().union(*(fit["labels"] for fit in fits))
    found = {}
    for row in items:
        if row["id"] in fitted:
            ticks = {}
            for fit in fits:
                unanimous = "yes" if row["distribution"].get(fit["option"]) else "no"
                ticks[fit["option"]] = fit["labels"].get(row["id"], unanimous)
            found[row["id"]] = None if None in ticks.values() else [label for label in ticks if ticks[label] == "yes"]
    return found
