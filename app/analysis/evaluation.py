"""A model's predictions scored against one variable's answers, beside some yardsticks or another model."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from ..estimate import Estimate
from ..kinds import Behaviour
from ..problems import UserError
from ..stats import evaluation as scoring
from ..stats.estimates import TINY, mean, proportion
from ..stats.labels import Floats, Ints
from . import analyze, evaluation_wording
from .alignment import NAMES, Model, Predicted, align, left_out_notes, unmatched_items
from .evaluation_report import (
    Breakdown,
    Comparison,
    Evaluation,
    Gain,
    GroupScores,
    Individual,
    Paired,
    Scores,
    Verdict,
    Versus,
)
from .evidence import Evidence, Observations
from .grouping import Grouping, form_groups
from .perspectives_report import CAMP
from .scored_answers import ScoredAnswers

_SPLITS = 10
_NEGLIGIBLE = 1e-6


def evaluate(
    observations: Observations,
    predictions: Predicted,
    *,
    against: Predicted | None = None,
    evidence: Evidence | None = None,
    camps: bool = False,
    names: tuple[str, str] = NAMES,
) -> Evaluation:
    """Score the answers that have a prediction. The attributes in `evidence` give the groups."""
    given = [predictions] if against is None else [predictions, against]
    evidence = evidence or Evidence([observations])
    everyone, models = align(observations, list(zip(names, given, strict=False)))
    model, scored = models[0].select(models[0].covers), everyone.select(models[0].covers)
    result = _distributions(observations, predictions, scored, model.predicted)
    left_out = list(left_out_notes(observations, predictions, models[0], "" if against is None else f" of {names[0]}"))
    if model.by_annotator:
        result = replace(result, individual=_individual(scored, model, len(everyone.item), len(predictions)))
    if against is not None:
        if not (models[0].covers & models[1].covers).any():
            raise UserError(f"No answer is predicted by both {names[0]} and {names[1]}. Run them on the same items.")
        result = replace(result, versus=compare(everyone, *models))
        if predictions.keys() == against.keys():  # as on a test set, where one warning serves for both
            left_out = list(left_out_notes(observations, predictions, models[0], ""))
        else:
            left_out += left_out_notes(observations, against, models[1], f" of {names[1]}")
    groupings = {} if observations.anonymous else form_groups(evidence.attributes)
    groups = {name: _breakdown(everyone, models, grouping) for name, grouping in groupings.items()}
    if camps:
        name = f"{CAMP} (from the answers)" if CAMP in groups else CAMP
        groups[name] = _camps(everyone, models, replace(evidence, observations=[observations], attributes={}))
    sentence = evaluation_wording.opening(result)
    return replace(result, sentence=sentence, groups=groups, left_out=left_out, simulated=evidence.simulated)


def _distributions(
    observations: Observations, predictions: Predicted, scored: ScoredAnswers, predicted: Floats
) -> Evaluation:
    by_item, human = scored.distribution_scores(predicted), scored.human
    best, against = {}, {}
    labels = {column: label for label, column in scored.columns.items()}  # a number may have two spellings
    for name, own in by_item.items():
        constant, theirs = scored.best_constant(name)
        best[name] = _summarise(name, theirs, scored.kind, scored.conversation)
        gains = _gains(name, own, theirs)
        whole = scored.conversations(~np.isnan(own - theirs))
        gain = mean(gains, conversations=whole) if len(gains) else Estimate(reason="people tie on every item")
        shares = {label: float(constant[column]) for column, label in labels.items() if constant[column] > TINY}
        against[name] = Comparison(gain, _verdict(gain), shares)
    missing, unknown = unmatched_items(observations, predictions)
    return Evaluation(
        scheme=observations.variable.name,
        level=observations.variable.kind,
        n_items=len(scored.per_item),
        n_labels=len(scored.item),
        n_ties=int(np.isnan(by_item.get("accuracy", 0)).sum()),
        model=_summaries(by_item, scored),
        overall_shares=_scores([scored.constant_scores(human.mean(axis=0))], scored),
        best_constant=best,
        against_constant=against,
        measures_disagree=len({each.verdict == "better" for each in against.values() if each.gain.n_items}) > 1,
        split_half=_split_half(scored),
        missing_items=missing,
        unknown_items=unknown,
    )


def _individual(scored: ScoredAnswers, model: Model, n_answers: int, n_predictions: int) -> Individual:
    own, baselines = scored.individual_scores(model.predicted), scored.individual_baselines()
    return Individual(
        model=_summaries(own, scored),
        baselines={name: _summaries(theirs, scored) for name, theirs in baselines.items()},
        against={
            name: {score: paired(score, own[score], theirs[score], scored.conversation) for score in own}
            for name, theirs in baselines.items()
        },
        n_missing=n_answers - len(scored.item),
        n_unknown=n_predictions - len(scored.item),
    )


def compare(everyone: ScoredAnswers, first: Model, second: Model) -> Versus:
    both = first.covers & second.covers
    scored = everyone.select(both)
    by_annotator = first.by_annotator or second.by_annotator
    own, theirs = (
        (scored.individual_scores(rows) if by_annotator else {}) | scored.distribution_scores(rows)
        for rows in (first.predicted[both], second.predicted[both])
    )
    scores, model, other = {}, _summaries(own, scored), _summaries(theirs, scored)
    for name in own:
        found = paired(name, own[name], theirs[name], scored.conversation)
        scores[name] = Paired(found.gain, found.verdict, model[name], other[name])
    names, lead, n_items = (first.name, second.name), next(iter(own)), len(scored.per_item)
    return Versus(
        sentence=evaluation_wording.comparison(names, n_items, lead, scores),
        names=names,
        n_items=n_items,
        n_labels=len(scored.item),
        lead=lead,
        scores=scores,
        n_only_model=int((first.covers & ~both).sum()),
        n_only_other=int((second.covers & ~both).sum()),
    )


def _breakdown(everyone: ScoredAnswers, models: list[Model], grouping: Grouping) -> Breakdown:
    names, notes = grouping.compared(everyone.select(models[0].covers).people)
    if len(names) < 2:
        return Breakdown([], [*notes, "A comparison needs two groups with at least two annotators in each."])
    groups = []
    for name in names:
        rows = np.array([grouping.group_of.get(person) == name for person in everyone.people])[everyone.annotator]
        groups.append(_group(name, everyone.select(rows), *(model.select(rows) for model in models)))
    return Breakdown(groups, notes)


def _group(name: str, members: ScoredAnswers, model: Model, other: Model | None = None) -> GroupScores:
    scored, predicted = members.select(model.covers), model.predicted[model.covers]
    distances = scored.distribution_scores(predicted)
    best = scored.best_for_each(np.zeros_like(scored.item)) | {one: scored.best_constant(one)[1] for one in distances}
    # What both models predicted may be one person's answers, which are no group.
    is_compared = other and len(np.unique(members.annotator[model.covers & other.covers])) > 1
    return GroupScores(
        name=name,
        n_annotators=len(scored.people),
        n_items=len(scored.per_item),
        n_labels=len(scored.item),
        model=_summaries(scored.individual_scores(predicted) | distances, scored),
        best_constant=_summaries(best, scored),
        versus=compare(members, model, other) if other and is_compared else None,
    )


def _camps(everyone: ScoredAnswers, models: list[Model], evidence: Evidence) -> Breakdown:
    """The same camps as the report's."""
    report = analyze(replace(evidence, options=replace(evidence.options, camps_at_any_size=True)))
    found = next(iter(report.schemes.values())).perspectives
    if found is None or not found.found:
        return Breakdown([], [found.sentence if found else "Camps were not looked for: the answers name nobody."])
    camp_of = {person: camp.name for camp in found.groups for person in camp.members}
    result = _breakdown(everyone, models, Grouping([camp.name for camp in found.groups], camp_of, 0))
    caution = "The camps were found from these same answers, which widens the gaps between them."
    return replace(result, notes=[found.sentence, caution, *result.notes])


def _split_half(scored: ScoredAnswers) -> Scores:
    if scored.per_item.max() < 2:
        return dict.fromkeys(scored.distances(scored.human, scored.human), Estimate(reason="no item has two answers"))
    rng = np.random.default_rng(0)
    halves = [scoring.split_halves(scored.item, scored.answers, rng) for _ in range(_SPLITS)]
    found = _scores([scored.distances(*pair) for pair in halves], scored.select(scored.per_item[scored.item] >= 2))
    if "cross_entropy" in found and any(_rules_out(*pair, scored.kind) for pair in halves):
        # The figure would say only where the floor on probabilities was put.
        found["cross_entropy"] = Estimate(reason="infinite, as one half lacks a label of the other")
    return found


def _rules_out(predicted: Floats, human: Floats, kind: Behaviour) -> bool:
    """Whether some answer that people gave is predicted never to occur."""
    never, always = (predicted == 0) & (human > 0), (predicted == 1) & (human < 1)
    return bool(never.any() or (kind.has_independent_labels and always.any()))


def _gains(name: str, own: Floats, theirs: Floats) -> Floats:
    """Of the items that have this score."""
    gains = own - theirs if name == "accuracy" else theirs - own
    return np.asarray(gains[~np.isnan(gains)])


def paired(name: str, own: Floats, theirs: Floats, conversations: Ints | None = None) -> Gain:
    widest = 1.0 if name == "accuracy" else float(max(own.max(), theirs.max()))
    whole = None if conversations is None else conversations[~np.isnan(own - theirs)]
    gain = scoring.paired_gain(_gains(name, own, theirs), widest, whole)
    return Gain(gain, _verdict(gain))


def _verdict(gain: Estimate) -> Verdict:
    if (gain.low or 0) > _NEGLIGIBLE:
        return "better"
    return "worse" if (gain.high or 0) < -_NEGLIGIBLE else "unclear"


def _scores(by_pair: list[dict[str, Floats]], scored: ScoredAnswers) -> Scores:
    """Average each item's scores over the pairs of predicted and human distributions, and then over items."""
    found = {}
    for name in by_pair[0]:
        scores = np.array([each[name] for each in by_pair])
        is_scored = ~np.isnan(scores).all(axis=0)
        by_item = np.nanmean(scores[:, is_scored], axis=0)
        found[name] = _summarise(name, by_item, scored.kind, scored.conversations(is_scored))
    return found


def _summaries(by_item: Mapping[str, Floats], scored: ScoredAnswers) -> Scores:
    return {name: _summarise(name, own, scored.kind, scored.conversation) for name, own in by_item.items()}


def _summarise(name: str, by_item: Floats, kind: Behaviour, conversations: Ints | None) -> Estimate:
    if name == "accuracy" and conversations is not None and not np.isnan(by_item).all():
        return proportion(np.nan_to_num(by_item), (~np.isnan(by_item)).astype(float), conversations)
    if name == "accuracy":
        return scoring.share_score(by_item[~np.isnan(by_item)])
    if name in ("error_rate", "normalized_absolute_distance", "multilabel_error_rate") and by_item.max() <= 1 + TINY:
        # Student's interval would close where errors are few. A model's own labels can take a set's rate above 1.
        return proportion(by_item, np.ones(len(by_item)), conversations)
    most = {} if kind.has_independent_labels else {"manhattan": 2.0, "jensen_shannon": float(np.log(2))}
    return mean(by_item, 0.0, most.get(name, np.inf), conversations)
