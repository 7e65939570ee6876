"""The report's search for camps among the annotators."""

from dataclasses import replace
from string import ascii_uppercase

import numpy as np

from ..schemes.pairwise import SIDES
from ..schemes.variables import Kind
from ..stats.camps import FEWEST_ANSWERS, Camps, find_camps
from ..stats.consensus import sole_top
from ..stats.labels import Floats, Ints, Labels, Mask, indicator
from .answers import Answers
from .camp_attributes import associations
from .evidence import Evidence
from .groups import compare
from .perspectives_report import CAMP, MOST_SEARCHED, Camp, Label, Perspectives, TellingItem
from .report import Attribute, SchemeReport
from .summary import excerpt

MOST_STEPS = 5
"""A longer scale is cut into this many bands, as the model asks whether two answers are the same."""
LISTED_ITEMS = 10
COUNTS = dict(enumerate(("two", "three", "four", "five", "six", "seven", "eight", "nine"), start=2))
NO_CAMPS = {
    "chance": "the annotators divide no more clearly than a crowd without camps would",
    "care": "the annotators differ, but no two sides each agree clearly more among themselves than with the other, "
    "which is how differences in care or skill look",
    "continuum": "some annotators lean further toward an answer than others, but by degrees, with no clear gap",
}
UNTESTED = "The camps were found from these same answers, so a test of their difference would prove nothing."


def add_perspectives(report: SchemeReport, answers: Answers, evidence: Evidence) -> None:
    """It leaves out those under review, so the verdicts come first."""
    trusted = np.array([not person.awaits_review for person in report.annotators], bool)
    # Not agreement's sample, which keeps what a targeted round has replaced: camps must go once their rule is fixed.
    sample = answers.select(~answers.extra)
    sample = sample.select(trusted[sample.design.annotator])
    sample = sample.select(sample.design.shared)
    if len(answers.design) > MOST_SEARCHED and not evidence.options.camps_at_any_size:
        why = f"on more than {MOST_SEARCHED:,} answers the search is a job of its own"
        report.perspectives = _unsearched(why).model_copy(update={"deferred": True})
    elif obstacle := _obstacle(sample):
        report.perspectives = _unsearched(obstacle)
    else:
        sample = sample.as_scale() if report.may_be_scale else sample
        camps = find_camps(*_as_labels(_on_random_sides(sample) if sample.compares_systems else sample))
        if camps.finding == "camps":
            _add_camps(report, camps, sample, answers, evidence)
        else:
            reason = NO_CAMPS[camps.finding]
            report.perspectives = Perspectives(p=camps.p, reason=reason, sentence=f"No camps were found: {reason}.")
        if report.perspectives:
            report.perspectives.requested = len(answers.design) > MOST_SEARCHED


def _unsearched(reason: str) -> Perspectives:
    return Perspectives(reason=reason, sentence=f"Camps were not looked for: {reason}.")


def _obstacle(sample: Answers) -> str | None:
    if not (sample.behaviour.is_label or sample.behaviour.is_number or sample.kind in (Kind.SET, Kind.DISTRIBUTION)):
        return "the method does not carry over to this kind of answer"
    if np.count_nonzero(sample.design.per_annotator >= FEWEST_ANSWERS) < 4:
        return f"that takes four annotators who each share {FEWEST_ANSWERS} {sample.design.unit}s with someone"
    return "all the answers are the same" if np.ptp(sample.code) == 0 else None


def _on_random_sides(sample: Answers) -> Answers:
    """Half of the pairs turned round. Otherwise a liking for one system passes for a habit of choosing `A`."""
    turned = (np.random.default_rng(0).random(len(sample.design.items)) < 0.5)[sample.design.item]
    if sample.behaviour.is_number:
        return replace(sample, vectors=np.where(turned[:, None], -sample.vectors, sample.vectors))
    if sample.behaviour.is_ordered:
        classes, mirror = sample.classes, np.arange(len(sample.classes))[::-1]
    else:
        classes = list(dict.fromkeys([*sample.classes, *SIDES]))
        other = dict(zip(SIDES, SIDES[::-1], strict=True))
        mirror = np.array([classes.index(other.get(label, label)) for label in classes])
    code = np.where(turned, mirror[sample.code], sample.code)
    return replace(sample, classes=classes, code=code, vectors=indicator(code, len(classes)))


def _as_labels(sample: Answers) -> tuple[Labels, object]:
    """One label for each answer, and vectors that say how close answers are. A set is one label as a whole."""
    code, vectors = sample.code, sample.vectors
    if sample.kind == Kind.DISTRIBUTION:
        top = sole_top(vectors)
        code = np.where(top < 0, len(sample.classes), top)  # a tie is an answer of its own
    elif sample.behaviour.is_number or sample.behaviour.is_ordered:
        code = _steps(vectors[:, 0] if sample.behaviour.is_number else code)
        vectors = np.tri(MOST_STEPS)[code]
    return Labels(sample.design, range(code.max() + 1), code), vectors


def _steps(values: Floats | Ints) -> Ints:
    points, place, counts = np.unique(values, return_inverse=True, return_counts=True)
    if len(points) <= MOST_STEPS:
        return place
    middle = (counts.cumsum() - counts / 2) / len(values)
    return np.asarray((middle * MOST_STEPS).astype(int)[place])


def _add_camps(report: SchemeReport, camps: Camps, sample: Answers, answers: Answers, evidence: Evidence) -> None:
    names = list(ascii_uppercase[: camps.camp.max() + 1])
    parts = {name: answers.select(camps.camp[answers.design.annotator] == place) for place, name in enumerate(names)}
    groups = [
        _camp(name, part, camps.camp == place, camps.certainty) for place, (name, part) in enumerate(parts.items())
    ]
    answered = sample.design.per_item > 0
    differing = dict(zip(sample.design.items, camps.differing.tolist(), strict=True))
    has_order = sample.behaviour.is_number or sample.behaviour.is_ordered or len(sample.classes) == 2
    is_stricter = camps.is_one_way and not sample.compares_systems and (has_order or _ticks_more(parts))
    report.perspectives = found = Perspectives(
        found=True,
        p=camps.p,
        attribute="camp (from the answers)" if any(CAMP in own for own in evidence.attributes.values()) else CAMP,
        nature="stricter" if is_stricter else "read_differently",
        differing_share=float(camps.differing[answered].mean()),
        groups=groups,
        n_unplaced=int(np.count_nonzero((camps.camp < 0) & (answers.design.per_annotator > 0))),
        clearest=_clearest(groups, differing, evidence),
        attributes=associations({name: camp.name for camp in groups for name in camp.members}, evidence.attributes),
    )
    found.sentence = _sentence(found, parts, report)
    for place in np.flatnonzero(camps.camp >= 0).tolist():
        person = report.annotators[place]
        person.camp, person.camp_probability = names[camps.camp[place]], float(camps.certainty[place])
    report.groups[found.attribute] = Attribute(reading=UNTESTED)
    compare(report, found.attribute, names, camps.camp, answers, replace(evidence.options, num_restarts=2))


def _ticks_more(parts: dict[str, Answers]) -> bool:
    """Whether two camps of a set differ in how much they tick, and not in what."""
    first, second, *_ = parts.values()
    change = np.array(list(first.shares().values())) - list(second.shares().values())
    return first.kind == Kind.SET and bool(abs(change.sum()) >= 0.7 * np.abs(change).sum())


def _camp(name: str, part: Answers, inside: Mask, certainty: Floats) -> Camp:
    places = sorted(np.flatnonzero(inside).tolist(), key=lambda place: -round(float(certainty[place]), 6))
    membership = {part.design.annotators[place]: float(certainty[place]) for place in places}
    labels = dict(zip(part.design.items, _labels(part), strict=True))
    return Camp(
        name=name,
        n_members=len(places),
        members=list(membership),
        membership=membership,
        distribution=part.shares(),
        labels={item: labels[item] for item, size in zip(labels, part.design.per_item, strict=True) if size},
    )


def _labels(part: Answers) -> list[Label]:
    means = part.item_means()
    if part.behaviour.is_number:
        return list(means[:, 0].tolist())
    if part.kind == Kind.SET:
        return [[part.classes[place] for place in np.flatnonzero(row).tolist()] for row in means > 0.5]
    return [None if top < 0 else part.classes[top] for top in sole_top(means).tolist()]


def _clearest(groups: list[Camp], differing: dict[str, float], evidence: Evidence) -> list[TellingItem]:
    found: list[TellingItem] = []
    for item in sorted(differing, key=lambda item: -round(differing[item], 9)):
        labels = {camp.name: camp.labels[item] for camp in groups if camp.labels.get(item) is not None}
        if len({str(label) for label in labels.values()}) > 1:
            text = excerpt(evidence.texts[item]) if item in evidence.texts else None
            found.append(TellingItem(id=item, text=text, labels=labels, probability=min(differing[item], 1)))
        if len(found) == LISTED_ITEMS:
            break
    return found


def _sentence(found: Perspectives, parts: dict[str, Answers], report: SchemeReport) -> str:
    """It names no annotator and no attribute, as the dataset card prints it."""
    sizes = [COUNTS.get(camp.n_members, f"{camp.n_members:,}") for camp in found.groups]
    sized = sizes[0] if len(set(sizes)) == 1 else f"{', '.join(sizes[:-1])} and {sizes[-1]}"
    opening = f"The annotators form {COUNTS[len(sizes)]} camps of {sized}"
    share = f"about {max(found.differing_share or 0, 0.01):.0%} of the {report.counts.unit}s"
    if found.nature == "stricter":
        text = f"{opening}, and one {_leaning(parts, report)}. They differ on {share}, nearly always in that direction."
    else:
        text = f"{opening}, who read {share} differently."
    if report.task == "objective":
        text += (
            " As the question has a right answer, these are not viewpoints: a camp is mistaken, or the rule is unclear."
        )
    return text


def _leaning(parts: dict[str, Answers], report: SchemeReport) -> str:
    answers = list(parts.values())
    if len(answers[0].classes) == 2 and answers[0].kind != Kind.SET:
        rarer = min(report.labels, key=lambda entry: entry.share).label
        shares = [part.shares()[rarer] for part in answers]
        return f"gives '{rarer}' more often ({max(shares):.0%} against {min(shares):.0%})"
    if answers[0].kind == Kind.SET:
        ticks = [sum(part.shares().values()) for part in answers]
        return f"ticks more labels ({max(ticks):.1f} against {min(ticks):.1f})"
    if answers[0].behaviour.is_number:
        means = [part.mean() or 0 for part in answers]
        return f"answers higher ({max(means):.3g} against {min(means):.3g} on average)"
    steps = [(part.as_scale() if report.may_be_scale else part).code.mean() for part in answers]
    return f"answers higher (by {max(steps) - min(steps):.1f} steps on average)"
