"""Label shares and win rates over all of a model's items, corrected by people's answers on a sample of them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

import numpy as np

from ... import kinds
from ...estimate import Estimate
from ...formats.cells import number_in
from ...formats.read_as import counted
from ...formats.tables import list_names
from ...stats.labels import Floats, Ints
from ...stats.ppi import chance_of_gap, corrected_mean
from ..alignment import Shares, as_shares
from ..evidence import Observations
from .report import Combined, Share, Trial

MIN_SAMPLE = 50
MIN_EVENTS = 10
NOT_BY_CHANCE = 0.001
_MEND = "Have people label items drawn at random, as a study does whose assignment_strategy is random."

Values = Mapping[str, float]
"""By item."""


def combine(trial: Trial, people: Observations, labels: Mapping[str, Shares]) -> Combined | None:
    """None if people answered every item that the model did, which leaves nothing to estimate."""
    answers = defaultdict(list)
    for item, shares in zip(people.items, as_shares(people), strict=True):
        if item in labels:
            answers[item].append(shares)
    sizes = len(answers), len(labels) - len(answers)
    if not sizes[1]:
        return None
    human = {item: _average(own) for item, own in answers.items()}
    is_number = kinds.of(people.variable.kind).is_number
    if is_number:
        targets = {"mean": (_numbers(human), _numbers(labels))}
    else:
        used = {label for side in (human, labels) for shares in side.values() for label in shares}
        names = dict.fromkeys([*people.variable.labels, *sorted(used)])
        targets = {name: (_share_of(name, human), _share_of(name, labels)) for name in names}
    chance = min((chance_of_gap(_array(own), _array(own, human)) for _, own in targets.values()), default=1)
    if chance * len(targets) < NOT_BY_CHANCE:
        why = "the model's own labels on the items that people answered differ from those on the rest beyond chance"
        return Combined(f"Nothing is estimated, as people's items are no random sample: {why}. {_MEND}", *sizes)
    found = [_corrected(name, *sides, trial.prompts, is_share=not is_number) for name, sides in targets.items()]
    ours, theirs = _wins(trial, human), _wins(trial, labels)
    wins = [_corrected(name, ours.get(name, {}), theirs[name], trial.prompts, is_share=True) for name in sorted(theirs)]
    wins.sort(key=lambda each: -(each.estimate.value or 0))
    warnings = list(_doubts(trial, people, human, labels))
    for reason in dict.fromkeys(each.unsafe for each in (*found, *wins) if each.unsafe):
        unsafe = list_names([each.name for each in (*found, *wins) if each.unsafe == reason])
        warnings.append(f"The interval is unsafe for {unsafe}: {reason}. Have people label more items.")
    sentence = (
        f"People's answers on {counted(sizes[0], 'item')} correct the model's labels on {sizes[1]:,} more (PPI++). "
        "This holds only if people's items were drawn at random from them all."
    )
    return Combined(sentence, *sizes, [] if is_number else found, found[0] if is_number else None, wins, warnings)


def _average(answers: list[Shares]) -> Shares:
    labels = {label for shares in answers for label in shares}
    return {label: sum(shares.get(label, 0) for shares in answers) / len(answers) for label in labels}


def _numbers(answers: Mapping[str, Shares]) -> Values:
    return {item: sum(float(number) * share for number, share in own.items()) for item, own in answers.items()}


def _share_of(label: str, answers: Mapping[str, Shares]) -> Values:
    return {item: own.get(label, 0) for item, own in answers.items()}


def _wins(trial: Trial, answers: Mapping[str, Shares]) -> dict[str, dict[str, float]]:
    """System -> item -> its share of the wins there."""
    found: dict[str, dict[str, float]] = defaultdict(dict)
    for item, shares in answers.items():
        if len(set(systems := trial.systems.get(item, ()))) == 2:
            first = sum(share * _for_first(label, trial.sides) for label, share in shares.items())
            found[systems[0]][item], found[systems[1]][item] = first, 1 - first
    return found


def _for_first(label: str, sides: tuple[str, str]) -> float:
    """An answer that prefers neither, such as a tie, is half a win."""
    if label in sides:
        return float(label == sides[0])
    return float(1 - np.sign(number_in(label) or 0)) / 2


def _array(values: Values, items: Mapping[str, object] | None = None) -> Floats:
    return np.array([values[item] for item in (values if items is None else items)], dtype=float)


def _shared_prompts(items: list[str], prompts: Mapping[str, str]) -> Ints | None:
    """A number for each item's prompt. None if no two items share one."""
    numbers: dict[tuple[bool, str], int] = {}
    found = [numbers.setdefault((item in prompts, prompts.get(item, item)), len(numbers)) for item in items]
    return np.array(found) if len(numbers) < len(items) else None


def _corrected(name: str, human: Values, model: Values, prompts: Mapping[str, str], *, is_share: bool) -> Share:
    human = {item: value for item, value in human.items() if item in model}
    rest = {item: value for item, value in model.items() if item not in human}
    alone, sample = float(_array(model).mean()), _array(human)
    if len(human) < 2 or not rest:
        nothing = Estimate(reason="people answered under two of its items" if rest else "people answered all its items")
        return Share(name, nothing, Estimate(float(sample.mean()), n_items=len(human)) if human else nothing, alone)
    prompt = _shared_prompts([*human, *rest], prompts)
    found, unsafe = corrected_mean(sample, _array(model, human), _array(rest), prompt), None
    if is_share and min(sample.sum(), (1 - sample).sum()) < MIN_EVENTS:
        unsafe = f"it is rare, with under {MIN_EVENTS} items' worth of people's answers for it or against it"
    elif len(human) < MIN_SAMPLE:
        unsafe = f"it rests on under {MIN_SAMPLE} items that people answered"
    return Share(name, found.estimate, found.human_only, alone, found.weight, unsafe)


def _doubts(
    trial: Trial, people: Observations, human: Mapping[str, Shares], labels: Mapping[str, Shares]
) -> Iterator[str]:
    """What else shows that people's items were not drawn at random."""
    place = {item: float(rank) for rank, item in enumerate(item for item in trial.load_order if item in labels)}
    if len(place) == len(labels) and chance_of_gap(_array(place), _array(place, human)) < NOT_BY_CHANCE:
        yield f"People's items follow the order of loading, so they are no random sample unless that was. {_MEND}"
    if trial.n_chosen:
        yield f"The sample is not wholly random: people answered {counted(trial.n_chosen, 'item')} chosen for them."
    if lost := {trial.people.items[row] for row in trial.suggested} & labels.keys() - human.keys():
        yield f"The sample lost {counted(len(lost), 'item')} to suggestions, and is random only if those were."
    if missing := set(people.items) - labels.keys():
        yield f"The estimates are only of items that the model labelled, and it lacks {len(missing):,} of people's."
