"""Finds the pairs of labels that divide the annotators, and follows those that the lead has marked."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from ..formats.cells import as_text
from ..stats import splits
from ..stats.cores import map_on_cores
from ..stats.labels import Design, Floats, Ints, Mask, dense, indicator
from .answers import Answers, read_answers
from .evidence import MarkedSplit, Observations, SplitRound
from .rounds import paired
from .splits_report import ClearItem, Outcome, Side, Split
from .summary import excerpt

SIGNIFICANT = 0.02
"""Below 5%, since the test rests on rates that are themselves estimated."""
CLEAREST = 5
EXCERPT = 300
LISTED_UNSTABLE = 5
MOST_POINTS = 11
"""Numbers with more distinct values than this are no scale of labels."""
LEAST_SHARE = 0.7
"""How often a side must give its own label."""


@dataclass(frozen=True, eq=False)
class _Picks:
    """The labels that each answer stands for."""

    design: Design
    labels: list[str]
    matrix: sparse.csc_array
    heights: Floats | None
    """On a scale of three points or more, each answer's step."""

    def of(self, label: str) -> Mask:
        if label not in self.labels:
            return np.zeros(len(self.design), bool)
        return np.asarray(dense(self.matrix[:, [self.labels.index(label)]]).ravel() > 0)


def find_splits(
    answers: Answers, observations: Observations, texts: Mapping[str, str], without: Collection[str] = ()
) -> list[Split]:
    """Stable ones first. `without` names the annotators under review."""
    if observations.anonymous or not len(answers.design):
        return []
    picks = _picks(answers.as_scale() if observations.may_be_scale else answers, without)
    found = _tested(picks, texts or observations.excerpts) if picks and len(picks.design) else []
    by_pair = {frozenset(split.labels): split for split in found}
    for marked in observations.marks:
        if not (split := by_pair.get(frozenset(marked.labels))):
            found.append(split := Split(labels=marked.labels, stable=False))
            split.sentence = f"{_both(split.labels)} no longer divide the annotators."
        split.mark, split.outcome = marked.mark, _outcome(marked, without)
    found.sort(key=lambda split: (not split.stable, not split.mark, -split.n_items))
    return found[: sum(split.stable or bool(split.mark) for split in found) + LISTED_UNSTABLE]


def _picks(answers: Answers, without: Collection[str], most_points: float = MOST_POINTS) -> _Picks | None:
    """None for spans, and for numbers that take many values."""
    left_out = set(without)
    kept = np.array([name not in left_out for name in answers.design.annotators], bool)
    answers = answers.select(kept[answers.design.annotator])
    behaviour, labels, matrix = answers.behaviour, list(answers.classes), answers.vectors
    heights = answers.code.astype(float) if behaviour.is_ordered else None
    if behaviour.lies_in_text or not len(answers.design):
        return None
    if behaviour.is_number:
        points, code = np.unique(matrix[:, 0], return_inverse=True)
        if len(points) > most_points:
            return None
        labels = [as_text(int(point) if point.is_integer() else point) for point in points.tolist()]
        matrix, heights = indicator(code, len(points)), code.astype(float)
    elif behaviour.is_soft:
        matrix = matrix == matrix.max(axis=1, keepdims=True)
    is_scale = heights is not None and len(np.unique(heights)) > 2
    return _Picks(answers.design, labels, sparse.csc_array(matrix).astype(float), heights if is_scale else None)


def _tested(picks: _Picks, texts: Mapping[str, str]) -> list[Split]:
    def fit(pair: tuple[int, int]) -> tuple[tuple[str, str], splits.Contest, splits.Sides | None]:
        labels = picks.labels[pair[0]], picks.labels[pair[1]]
        contest = splits.Contest.of(picks.design, *map(picks.of, labels))
        # The fit caches large matrices on its contest, so it gets a copy that is not kept.
        return labels, contest, splits.find_sides(replace(contest))

    fits = map_on_cores(fit, splits.competing_pairs(picks.design, picks.matrix.tocsr()), len(picks.design))
    fitted = [(labels, contest, sides) for labels, contest, sides in fits if sides]
    found, explained = [], np.zeros(len(picks.design.items), bool)
    for labels, contest, sides in sorted(fitted, key=lambda entry: entry[2].p):
        split = Split(labels=labels, stable=False, p=min(sides.p * len(fitted), 1))
        # An item carries one split, or the stray answers around a strong one would make several of it.
        items = sides.items[~explained[sides.items]]
        taken = _sides(contest, labels, sides.side, items)
        is_clear = len(items) >= splits.LEAST_ITEMS and all(side.share >= LEAST_SHARE for side in taken)
        if is_clear and (split.p or 0) <= SIGNIFICANT:
            if picks.heights is not None:
                split.strictness = splits.is_strictness(
                    contest, picks.design, picks.heights, sides.side, items, explained
                )
            split.stable = not split.strictness
        if split.stable:
            split.sides, explained[items] = taken, True
        elif len(items := sides.divided[~explained[sides.divided]]) < splits.LEAST_ITEMS:
            continue
        split.items, split.n_items = [picks.design.items[item] for item in items.tolist()], len(items)
        for name, votes in zip(split.items, contest.votes.T[items[:CLEAREST]].tolist(), strict=False):
            text = excerpt(texts[name], EXCERPT) if texts.get(name) else None
            split.clearest.append(ClearItem(id=name, text=text, votes=votes))
        split.sentence = _sentence(split, picks.design.unit)
        found.append(split)
    return found


def _sides(contest: splits.Contest, labels: tuple[str, str], side: Ints, items: Ints) -> list[Side]:
    design, found = contest.design, []
    for label, sign in zip(labels, (1, -1), strict=True):
        rows = np.isin(design.item, items) & (side[design.annotator] == sign)
        members = [design.annotators[person] for person in np.unique(design.annotator[rows]).tolist()]
        share = float(np.mean(contest.first[rows] == (sign == 1))) if members else 0.0
        found.append(Side(label=label, members=members, n_members=len(members), share=share))
    return found


def _both(labels: tuple[str, str]) -> str:
    return f"'{labels[0]}' and '{labels[1]}'"


def _sentence(split: Split, unit: str) -> str:
    divide = f"{_both(split.labels)} divide {split.n_items:,} {unit}s"
    if split.strictness:
        return f"{divide}, because some people answer higher than others all along the scale."
    if not split.stable and split.p is not None and split.p <= SIGNIFICANT:
        return f"{divide}. Some people lean to one of them, but not so as to form two sides on particular {unit}s."
    if not split.stable:
        return f"{divide}, with no clear sign that the same people keep taking the same side."
    first, second = (
        f"{side.n_members:,} {'person keeps' if side.n_members == 1 else 'people keep'} to '{side.label}'"
        for side in split.sides
    )
    return f"{divide} along the same line: {first} and {second}."


def _outcome(marked: MarkedSplit, without: Collection[str]) -> Outcome | None:
    """That of the latest round. Once the split has gone, that stands until a later round can tell otherwise."""
    outcome, settled_in = None, None
    for asked in marked.rounds:
        if settled_in:  # the answers just before it have no split to compare with
            new_guidelines = asked.new_guidelines or settled_in.new_guidelines
            asked = replace(asked, before=settled_in.before, new_guidelines=new_guidelines)
        found = _outcome_of_round(marked.labels, asked, without)
        if not settled_in or found.state != "waiting":
            outcome, settled_in = found, asked if found.state == "gone" else None
    return outcome


def _outcome_of_round(labels: tuple[str, str], asked: SplitRound, without: Collection[str]) -> Outcome:
    name, both = f"Round {asked.number}", _both(labels)
    waiting = f"{name} asks about these items again, and has too few answers from both sides to tell yet."
    found = Outcome(
        round=asked.number, state="waiting", new_guidelines=asked.new_guidelines, n_items=0, sentence=waiting
    )
    rounds = read_answers(asked.before), *paired(asked.before, asked.after, 2)
    whole, before, after = (_picks(answers, without, np.inf) for answers in rounds)
    if not (whole and before and after):
        return found
    at_first, old, new = (splits.opposed_share(one.design, *map(one.of, labels)) for one in (whole, before, after))
    found.n_items = int((after.design.per_item > 1).sum())
    # While only one side has answered again, its members agree as they always did.
    if 2 * found.n_items < np.count_nonzero(whole.design.per_item) or old <= at_first / 2:
        return found
    found.before, found.after = old, new
    contest = splits.Contest.of(after.design, *map(after.of, labels))
    nothing, equal = np.zeros(len(contest.design)), np.ones(len(after.design.items))
    follows_people = splits.consistency(contest.design, contest.first, nothing, equal) <= SIGNIFICANT
    change = f"{both} are opposed in {new:.0%} of the pairs of answers, against {old:.0%} before"
    under = "new" if asked.new_guidelines else "unchanged"
    if new <= old / 4 or (new <= old / 2 and not follows_people):
        found.state, verdict = "gone", "the split went away"
    elif follows_people:
        found.state, verdict = "remains", "the split is still there"
    else:
        found.state, verdict = "scattered", "the items are still divided, but not clearly by who answers"
    found.sentence = f"In {name.lower()}, under {under} guidelines, {verdict}: {change}."
    return found
