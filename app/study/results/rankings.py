"""The ranking of the systems that a study compares."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from ...analysis.ranking_report import Rankings
from ...analysis.report import Annotator
from ...formats.votes import Votes
from ..answers import unfinished_imports
from ..context import Study, Transaction
from . import evidence, progress, reports
from .comparisons import comparisons

_LATEST: WeakKeyDictionary[Study, tuple[object, Rankings]] = WeakKeyDictionary()


@dataclass(frozen=True)
class StudyVotes:
    """All that a ranking needs, so that it can be computed outside a transaction."""

    by_scheme: dict[str, Votes]
    attributes: Mapping[str, Mapping[str, str]]
    analysed: dict[str, list[Annotator]]
    """By scheme, the annotators as the last analysis saw them."""
    on_camps: dict[str, str]
    """By scheme, its sentence about camps, which the Groups page shows too."""
    simulated: bool


def gather(tx: Transaction) -> StudyVotes:
    """People's current answers. Those of models and of excluded annotators are left out."""
    unfinished_imports.require_none(tx)
    found: dict[str, Votes] = defaultdict(Votes)
    for vote in comparisons(tx):
        votes = found[vote.scheme]
        votes.items.append(vote.item)
        votes.annotators.append(vote.annotator)
        votes.prompts.append(vote.prompt)
        votes.left.append(vote.left)
        votes.right.append(vote.right)
        votes.outcomes.append(vote.label)
        votes.left_lengths.append(vote.left_length)
        votes.right_lengths.append(vote.right_length)
        votes.has_sides.append(vote.is_shuffled)
    names = [variable.name for scheme in tx.config.schemes.values() for variable in scheme.variables()]
    by_scheme = {name: found[name] for name in names if name in found}
    analysed = {name: reports.annotators(tx, name) for name in by_scheme}
    searched = {name: summary.report.perspectives for name, summary in reports.summaries(tx).items()}
    on_camps = {name: search.sentence for name, search in searched.items() if search}
    return StudyVotes(by_scheme, evidence.attributes(tx), analysed, on_camps, progress.is_simulated(tx))


def rank_all(study: StudyVotes, *, camps: bool = False) -> Rankings:
    from ...analysis.ranking import rank  # so that a server starts without SciPy

    schemes = {
        name: rank(
            votes, study.attributes, study.analysed[name], at_any_size=camps, on_camps=study.on_camps.get(name, "")
        )
        for name, votes in study.by_scheme.items()
    }
    return Rankings(schemes=schemes, simulated=study.simulated)


def current(study: Study, run: Callable[[Study, Callable[[Study], Rankings]], Rankings]) -> Rankings:
    """Computed by way of `run`, once for each state of the answers and of the analysis."""
    with study.reading() as tx:
        unfinished_imports.require_none(tx)
        stamp = tx.state.data_version, reports.age(tx)
    known_at, known = _LATEST.get(study, (None, None))
    if known is None or known_at != stamp:
        known = run(study, _compute)
        _LATEST[study] = stamp, known
    return known


def _compute(study: Study) -> Rankings:
    with study.reading() as tx:
        gathered = gather(tx)
    return rank_all(gathered)
