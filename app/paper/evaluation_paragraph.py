"""The paragraph on how a model scored, or on how two compare."""

from collections.abc import Iterator
from importlib.metadata import version

from ..analysis.evaluation_report import Evaluation, Versus
from ..analysis.evaluation_wording import THAN, in_words
from ..analysis.findings import listed
from ..formats.read_as import ReadAs, counted
from .contents import with_interval
from .paragraph import SIMULATED, left_out_in_words


def evaluation_paragraph(result: Evaluation, read_as: ReadAs) -> str:
    """As plain text. It cites nothing."""
    sentences = [
        *[SIMULATED] * result.simulated,
        *(_two_models(result.scheme, result.versus) if result.versus else _one_model(result)),
        *_unscored(result),
        *left_out_in_words(read_as),
        "Ranges in parentheses are 95% intervals that treat the items as a sample.",
        f"The figures were computed with Dissensus {version('dissensus')}.",
    ]
    return " ".join(" ".join(sentences).split())


def _one_model(result: Evaluation) -> Iterator[str]:
    yield f"For “{result.scheme}”, we scored the model against {_basis(result.n_labels, result.n_items)}."
    if own := result.individual:
        lead = next(iter(own.model))
        model, baseline, gain = own.model[lead], own.baselines["best_by_item"][lead], own.against["best_by_item"][lead]
        yardstick = "the best single answer for each item"
    else:
        lead = next(iter(result.model))
        model, baseline, gain = result.model[lead], result.best_constant[lead], result.against_constant[lead]
        yardstick = "the best constant prediction"
    yield f"Its mean {in_words(lead)} was {with_interval(model, 3)}, where 0 is a perfect match."
    yield f"That is {THAN[gain.verdict]} {yardstick}, which scored {with_interval(baseline, 3)}."


def _two_models(scheme: str, versus: Versus) -> Iterator[str]:
    (one, other), main = versus.names, versus.scores[versus.lead]
    basis = _basis(versus.n_labels, versus.n_items)
    yield f"For “{scheme}”, we scored {one} and {other} against the same {basis}."
    yield (
        f"The mean {in_words(versus.lead)}, where 0 is a perfect match, was {with_interval(main.model, 3)} for {one} "
        f"and {with_interval(main.other, 3)} for {other}."
    )
    yield f"Paired by item, {one} was {THAN[main.verdict]} {other}, with a gain of {with_interval(main.gain, 3)}."
    for verdict in ("better", "worse"):
        scores = [in_words(name) for name, each in versus.scores.items() if each.verdict == verdict]
        if scores and verdict != main.verdict:
            yield f"It was {verdict} on {listed(scores)}."


def _unscored(result: Evaluation) -> Iterator[str]:
    """A model that skips the hard items looks better than it is."""
    n_items = len(result.missing_items)
    n_answers = result.individual.n_missing if result.individual else 0
    if versus := result.versus:
        n_items += result.n_items - versus.n_items
        n_answers += versus.n_only_model if result.individual else 0
    if n_answers or n_items:
        unscored = counted(n_answers, "answer") if n_answers else counted(n_items, "item")
        yield f"We left out {unscored} for which {'one or both models' if versus else 'the model'} had no prediction."


def _basis(n_labels: int, n_items: int) -> str:
    return f"{counted(n_labels, 'answer')} to {counted(n_items, 'item')}"
