"""The trace that each source of disagreement has left in a variable's report. Nothing here gives advice."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import comb

import numpy as np

from ..estimate import Estimate
from ..formats.read_as import counted
from ..stats.consensus import sole_top
from ..stats.labels import Design, Ints, Mask
from .agreement import NO_NAMES, alpha_of
from .answers import Answers
from .diagnosis_report import Finding, Source
from .perspectives_report import Perspectives
from .report import SIGNIFICANT, Annotator, SchemeReport
from .splits_report import Split

NAMED_SPLITS = 3
ALIGNED = 0.8
"""A split is the camps' own when their members take opposite sides at least this often."""


@dataclass(frozen=True)
class Traces:
    report: SchemeReport
    answers: Answers
    sample: Answers
    """What agreement rests on."""
    splits: list[Split]

    @cached_property
    def flagged(self) -> list[Annotator]:
        return [person for person in self.report.annotators if person.awaits_review]

    @cached_property
    def leaning(self) -> list[Annotator]:
        return [one for one in self.report.annotators if one.verdict != "review" and (one.leaning or one.favours)]

    @property
    def alphas(self) -> list[Estimate]:
        """Alpha, followed by the ordinal one for numbers that may be a scale."""
        if not (agreement := self.report.agreement):
            return [Estimate(reason="it was not computed")]
        return [agreement.krippendorff_alpha, *[agreement.ordinal_alpha] * self.report.may_be_scale]

    @cached_property
    def alphas_without_flagged(self) -> list[Estimate]:
        """Like `alphas`. Empty if nobody is flagged."""
        if not self.flagged:
            return []
        rest = self.sample.select(self._unflagged(self.sample))
        return [alpha_of(rest), alpha_of(rest.as_scale())] if self.report.may_be_scale else [alpha_of(rest)]

    @property
    def rise(self) -> str | None:
        """What leaving out the flagged annotators does to alpha."""
        pairs = zip(self.alphas_without_flagged, self.alphas, strict=False)
        values = [(after.value, before.value) for after, before in pairs if None not in (after.value, before.value)]
        if not values:
            return None
        as_scale = "".join(f" (as a scale, {after:z.2f} and {before:z.2f})" for after, before in values[1:])
        return f"alpha is {values[0][0]:z.2f} without them and {values[0][1]:z.2f} with them{as_scale}"

    @property
    def camps(self) -> Perspectives | None:
        found = self.report.perspectives
        return found if found and found.found else None

    @cached_property
    def stable(self) -> list[Split]:
        return [split for split in self.splits if split.stable]

    @property
    def looks_like_a_rule(self) -> bool:
        """People who see a subject differently seldom differ on just one or two of its many pairs of labels, and
        those who read a rule differently seldom do so by age or origin."""
        report = self.report
        if report.behaviour.is_ordered or report.may_be_scale or all(map(is_settled, self.stable)):
            return False
        if self.camps and any(each.p <= SIGNIFICANT for each in self.camps.attributes):
            return False
        return len(self.stable) <= min(2, comb(sum(entry.share > 0 for entry in report.labels), 2) // 3)

    @cached_property
    def of_camps(self) -> list[Split]:
        """The stable splits whose sides are the camps. Both are then one trace, and belong to one source."""
        return [split for split in self.stable if self._follows_camps(split)]

    @property
    def camps_source(self) -> Source:
        """Where one answer is right, people who differ steadily have read the task differently: they hold no view."""
        is_rule = self.report.task == "objective" or (self.of_camps and self.looks_like_a_rule)
        return "guidelines" if is_rule else "items"

    @cached_property
    def of_guidelines(self) -> list[Split]:
        return [split for split in self.stable if self.camps_source == "guidelines" or split not in self.of_camps]

    @property
    def unit(self) -> str:
        return self.report.counts.unit

    @property
    def differing_attributes(self) -> list[str]:
        return [name for name, attribute in self.report.groups.items() if attribute.differs]

    @cached_property
    def shared_and_split(self) -> tuple[int, set[str]]:
        """Without the flagged annotators: how many items have two answers, and those on which they differ."""
        rest = self.answers.select(self._unflagged(self.answers))
        return int((rest.design.per_item > 1).sum()), _split_items(rest.design, rest.code)

    @property
    def left(self) -> set[str]:
        """The split items that neither the flagged annotators nor a stable split explain."""
        split = self.shared_and_split[1]
        if self.report.behaviour.is_soft:  # two soft labels are seldom equal to the point
            rest = self.answers.select(self._unflagged(self.answers))
            top = sole_top(rest.vectors)
            split = _split_items(rest.design.select(top >= 0), top[top >= 0])
        return split.difference(*(one.items for one in self.stable))

    def _unflagged(self, answers: Answers) -> Mask:
        names = {person.id for person in self.flagged}
        return np.array([name not in names for name in answers.design.annotators], bool)[answers.design.annotator]

    def _follows_camps(self, split: Split) -> bool:
        if not self.camps or len(self.camps.groups) > 2:
            return False
        # People by camp and side. Each camp must lean one way, and they must not all lean the same way.
        sides = [set(side.members) for side in split.sides]
        table = np.array([[len(side.intersection(camp.members)) for side in sides] for camp in self.camps.groups])
        table = table[table.sum(axis=1) > 0]
        return len(set(table.argmax(axis=1))) > 1 and bool(table.max(axis=1).sum() >= ALIGNED * table.sum())


def _split_items(design: Design, code: Ints) -> set[str]:
    any_answer = np.zeros(len(design.items), dtype=code.dtype)
    any_answer[design.item] = code
    return {design.items[index] for index in np.unique(design.item[code != any_answer[design.item]]).tolist()}


def findings(traces: Traces) -> Iterator[Finding]:
    report = traces.report
    if not traces.shared_and_split[0] and not traces.flagged:
        return
    if report.counts.annotators is None:
        text = f"As {NO_NAMES}, careless annotators, stable splits and camps cannot be looked for."
        yield Finding(source="annotators", topic="careless", found=False, text=text)
    else:
        yield _careless(traces)
        yield _splits(traces)
    is_objective = report.task == "objective"
    steady: Source = "guidelines" if is_objective else "items"
    if found := report.perspectives:
        pairs = [split.labels for split in traces.stable if split not in traces.of_guidelines]
        yield Finding(source=traces.camps_source, topic="camps", found=found.found, text=found.sentence, pairs=pairs)
    if names := traces.differing_attributes:
        text = f"Annotators' answers go with their {listed(names)}, by more than chance."
        yield Finding(source=steady, topic="groups", found=True, text=text)
    if report.counts.annotators is not None:
        yield _leanings(traces)
    if repeats := report.repeats:
        is_unclear = is_objective or repeats.finding == "no_steadier"
        shows = repeats.finding in ("no_steadier", "partly_steady", "steady_but_differ")
        yield Finding(
            source="guidelines" if is_unclear else "items", topic="repeats", found=shows, text=repeats.sentence
        )
    yield _rest(traces)


def _careless(traces: Traces) -> Finding:
    people = traces.report.annotators
    kept = sum(person.kept and person.verdict == "review" for person in people)
    if traces.flagged:
        text = f"{flagged_in_words(traces)}{f'; {traces.rise}' if traces.rise else ''}."
    else:
        text = "Nobody is waiting for a review." if kept else "Nobody is flagged as careless."
    if kept:
        text += f" The lead has reviewed and kept {counted(kept, 'flagged annotator')}."
    if undecided := sum(person.verdict == "undecided" for person in people):
        text += f" For {undecided:,} of {counted(len(people), 'annotator')} there is too little evidence either way."
    return Finding(source="annotators", topic="careless", found=bool(traces.flagged), text=text)


def flagged_in_words(traces: Traces) -> str:
    everyone = counted(len(traces.report.annotators), "annotator")
    return f"{len(traces.flagged):,} of {everyone} may be answering without care"


def _splits(traces: Traces) -> Finding:
    own = traces.of_guidelines
    if own:
        text = splits_in_words(own, traces.unit) + (
            ", as when a rule is read in two ways." if traces.looks_like_a_rule else "."
        )
        if kept := [split for split in own if split.mark == "keep"]:
            text += f" Marked to keep: {_pairs(kept, traces.unit)}."
    elif traces.stable:
        text = f"The stable splits are those between the camps: {_pairs(traces.stable, traces.unit)}."
    elif any(split.strictness for split in traces.splits):
        text = "No pair of labels stands out: people take sides only by answering higher or lower all along the scale."
    elif any(split.p is not None for split in traces.splits):
        text = "No stable split was found: between no two labels do the same people clearly keep to the same side."
    else:
        text = "There is no split between two labels that could be tested."
    text = " ".join([text, *(split.outcome.sentence for split in traces.splits if split.outcome)])
    return Finding(source="guidelines", topic="splits", found=bool(own), text=text, pairs=[one.labels for one in own])


def is_settled(split: Split) -> bool:
    """Whether the lead, or a round under a clearer rule, has shown it to be a difference of view."""
    outlived = split.outcome is not None and split.outcome.state == "remains" and split.outcome.new_guidelines
    return split.mark == "keep" or outlived


def splits_in_words(splits: Sequence[Split], unit: str) -> str:
    return f"The same people keep taking the same side between {_pairs(splits, unit, 'between ')}"


def _pairs(splits: Sequence[Split], unit: str, joint: str = "") -> str:
    named = [f"'{one.labels[0]}' and '{one.labels[1]}' ({counted(one.n_items, unit)})" for one in splits[:NAMED_SPLITS]]
    if more := len(splits[NAMED_SPLITS:]):
        named.append(counted(more, "more pair"))
    return f", and {joint}".join(named) if len(named) < 3 else f"{', '.join(named[:-1])}, and {named[-1]}"


def _leanings(traces: Traces) -> Finding:
    text = f"{leanings_in_words(traces)}." if traces.leaning else "Nobody is clearly stricter or laxer than the others."
    source = traces.camps_source if traces.camps and traces.leaning else "guidelines"  # a camp's members lean its way
    return Finding(source=source, topic="leanings", found=bool(traces.leaning), text=text)


def leanings_in_words(traces: Traces) -> str:
    ending = "s" if len(traces.leaning) == 1 else ""
    has_order = traces.report.behaviour.terms.offset_unit and traces.leaning[0].leaning
    habit = f"answer{ending} higher or lower" if has_order else f"give{ending} one label more often"
    people = f"{len(traces.leaning):,} of {counted(len(traces.report.annotators), 'annotator')}"
    return f"{people} consistently {habit} than the others do on the same {traces.unit}s"


def _rest(traces: Traces) -> Finding:
    n_shared, left = traces.shared_and_split[0], traces.left
    what = "top labels" if traces.report.behaviour.is_soft else "answers"
    apart = ["the flagged annotators"] * bool(traces.flagged) + ["the stable splits"] * bool(traces.stable)
    opening = f"Apart from {listed(apart)}, {what}" if apart else what.capitalize()
    text = f"{opening} differ on {len(left):,} of {counted(n_shared, f'shared {traces.unit}')}."
    if left and not traces.report.repeats and not traces.report.task:
        one = "a turn" if traces.unit == "turn" else "an item"
        text += f" With one answer from each person, a slip looks just like {one} that is open to doubt."
    return Finding(source="items", topic="rest", found=bool(left), text=text)


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
