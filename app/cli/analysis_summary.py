"""One variable's report as lines for a terminal."""

from collections import Counter
from collections.abc import Iterator
from heapq import nlargest, nsmallest

from ..analysis.report import Annotator, Attribute, Group, GroupPair, Item, SchemeReport
from ..analysis.summary import excerpt
from ..estimate import Estimate
from ..formats.read_as import counted
from . import diagnosis_summary, splits_summary
from .repeats_summary import repeats_lines

SHOWN = 5
MOST_ROWS = 12
EXCERPT = 100
MEASURES = {
    "raw_agreement": "Raw agreement",
    "krippendorff_alpha": "Krippendorff's alpha",
    "ordinal_alpha": "Ordinal alpha (scale)",
    "fleiss_kappa": "Fleiss' kappa",
    "gwet_ac1": "Gwet's AC1",
    "mean_cohen_kappa": "Mean Cohen's kappa",
    "mean_linear_kappa": "Mean linear kappa",
    "mean_quadratic_kappa": "Mean quadratic kappa",
    "mean_total_variation": "Mean total variation",
    "span_f1_exact": "Span F1, exact",
    "span_f1_overlap": "Span F1, overlapping",
}


def summary(name: str, scheme: SchemeReport) -> Iterator[str]:
    counts = scheme.counts
    people = "no names" if counts.annotators is None else counted(counts.annotators, "annotator")
    level = "nominal or ordinal" if scheme.may_be_scale else scheme.level
    yield f"{name} ({level}): {counted(counts.labels, 'label')}, {counted(counts.items, counts.unit)}, {people}"
    if counts.labels:
        if scheme.diagnosis:
            yield from diagnosis_summary.lines(scheme.diagnosis, scheme.perspectives)
        yield from _agreement(scheme)
        yield from splits_summary.lines(scheme.diagnosis.splits if scheme.diagnosis else ())
        yield from repeats_lines(scheme)
        yield from _annotators(scheme)
        yield from _items(scheme.items, scheme.unlisted_contested, counts.unit)
        for attribute, comparison in scheme.groups.items():
            yield from _groups(attribute, comparison, counts.unit)
        if notes := [*_unfitted(scheme), *scheme.notes]:
            yield from ("", *notes)
    yield ""


def _agreement(scheme: SchemeReport) -> Iterator[str]:
    if not scheme.agreement or not scheme.reading:
        return
    yield from ("", scheme.reading.text)
    unit = scheme.counts.unit
    titles = MEASURES | ({"krippendorff_alpha": "Nominal alpha (codes)"} if scheme.may_be_scale else {})
    for measure, estimate in scheme.agreement:
        if estimate.n_items and not (measure == "raw_agreement" and scheme.behaviour.is_continuous):
            yield f"  {titles[measure]:<22}{_figure(estimate, unit)}"
    if scheme.may_be_scale:
        yield "  The other measures take the numbers as codes, so a near miss counts as a miss."
    if scheme.reading.caution:
        yield f"  {scheme.reading.caution}"
    labels = [(one, one.alpha) for one in scheme.labels if one.alpha and one.alpha.value is not None]
    if len(labels) > 2 or (labels and scheme.level in ("set", "spans")):
        yield from ("", "Alpha by label, lowest first:")
        for one, alpha in nsmallest(MOST_ROWS, labels, key=lambda entry: entry[1].value or 0):
            yield f"  {one.label:<21} {_figure(alpha, unit)}; its share is {one.share:.1%}"
    if len(scheme.confusions) > 1:
        yield from ("", "Most often confused:")
        for pair in scheme.confusions[:3]:
            share = f"{pair.share:.0%} of the disagreement, where chance gives {pair.chance_share:.0%}"
            yield f"  {pair.a} and {pair.b}: {share}, on {counted(pair.n_items, unit)}"


def _annotators(scheme: SchemeReport) -> Iterator[str]:
    if not scheme.annotators:
        return
    verdicts = Counter(one.verdict for one in scheme.annotators)
    yield from ("", "Annotators: " + ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common()))
    if scheme.class_prior:
        yield f"  Competence is from MACE with {scheme.prior_in_words}."
    # A list of the least competent would invite dropping them, so a long one is cut to those under review.
    few = len(scheme.annotators) <= MOST_ROWS
    yield from (f"  {_person(one)}" for one in scheme.annotators if few and one.verdict == "engaged")
    for verdict in ("review", "undecided"):
        people = [one for one in scheme.annotators if one.verdict == verdict]
        for reason, count in Counter(one.explanation for one in people).most_common():
            yield f"  {verdict.capitalize()} ({count}): {reason}"
            if few or verdict == "review":
                yield from (f"    {_person(one, 19)}" for one in people if one.explanation == reason)


def _person(one: Annotator, width: int = 21) -> str:
    return f"{one.id:<{width}} {one.verdict:<10}{counted(one.n_labels, 'label')}{_competence(one)}"


def _competence(one: Annotator) -> str:
    scores = [("", one.competence)]
    if one.class_prior == "uniform":
        scores.append((" with a learned prior", one.competence_learned_prior))
    scores += [(f" within their {attribute}", score) for attribute, score in one.group_competence.items()]
    parts = [f"{score:.2f}{kind}" for kind, score in scores if score is not None]
    return f"; competence {', '.join(parts)}" if parts else ""


def _items(items: list[Item], unlisted: int, unit: str) -> Iterator[str]:
    if not (contested := [item for item in items if item.contested]):
        return
    yield from ("", f"Annotators differ on {counted(len(contested) + unlisted, unit)}. The most contested:")
    for item in nlargest(SHOWN, contested, key=lambda item: (item.contested or 0, item.n_labels)):
        answers = ", ".join(f"{label} ({share:.0%})" for label, share in item.distribution.items() if share)
        if item.mean is not None:
            answers = f"mean {item.mean:.4g}, standard deviation {item.contested:.3g}"
        yield f"  {item.id}, {item.n_labels} answers: {answers}".removesuffix(": ")
        if item.text:
            yield f"    {excerpt(item.text, EXCERPT)}"


def _groups(attribute: str, comparison: Attribute, unit: str) -> Iterator[str]:
    yield from ("", f"Groups by {attribute}: {comparison.reading}")
    for group in comparison.groups:
        yield f"  Within {group.name} ({group.n_annotators} annotators): {_alphas(group, unit)}"
        if comparison.differs and (habit := group.favours):
            yield f"    Gives {habit.label} a share of {habit.share:.0%}, and the others {habit.others_share:.0%}"
    if len(comparison.between) <= 3:
        yield from (f"  Between {pair.a} and {pair.b}: {_alphas(pair, unit)}" for pair in comparison.between)
    yield from (f"  {note}" for note in comparison.notes)


def _alphas(entry: Group | GroupPair, unit: str) -> str:
    if entry.ordinal_alpha is None:
        return f"alpha {_figure(entry.alpha, unit)}"
    return f"ordinal alpha {_figure(entry.ordinal_alpha, unit)}; nominal alpha {_figure(entry.alpha, unit)}"


def _unfitted(scheme: SchemeReport) -> Iterator[str]:
    return (f"No MACE fit for {fit.key}: {fit.reason}." for fit in scheme.mace if fit.reason)


def _figure(estimate: Estimate, unit: str) -> str:
    if estimate.value is None:
        return f"undefined: {estimate.reason}"
    interval = "" if estimate.low is None else f" ({estimate.low:z.3f} to {estimate.high:z.3f})"
    return f"{estimate.value:z.3f}{interval} on {counted(estimate.n_items, unit)}"
