"""From votes between two systems to their ranking."""

from collections.abc import Collection, Mapping

import numpy as np

from ..estimate import Estimate
from ..formats.votes import Votes
from ..stats.bradley_terry import Floats
from . import ranking_changes, ranking_wording
from .coded_votes import OUTCOMES, CodedVotes
from .grouping import form_groups
from .ranking_report import Meeting, Ranking, System
from .report import Annotator

MOST_SYSTEMS = 2_000
_NO_INTERVAL = "there is no interval, as the votes come from one prompt or one annotator, or do not vary"
_UNLINKED = "no chain of wins and losses links it both ways with the other systems"


def rank(
    votes: Votes,
    attributes: Mapping[str, Mapping[str, str]] | None = None,
    analysed: Collection[Annotator] = (),
    *,
    at_any_size: bool = False,
    on_camps: str = "",
) -> Ranking:
    """`analysed` are the annotators as a study's last analysis saw them, and `on_camps` is what it said of camps."""
    if not votes:
        return Ranking(sentence="Nobody has compared two systems yet.")
    coded = CodedVotes.of(votes)
    if len(coded.systems) > MOST_SYSTEMS:
        advice = "Check that the two sides hold the names of systems, and not their responses."
        return Ranking(sentence=f"At most {MOST_SYSTEMS:,} systems can be ranked, not {len(coded.systems):,}. {advice}")
    linked = coded.linked()
    tally = _tally(coded)
    systems = _systems(coded, linked, tally)
    ranked = [system for system in systems if system.rank]
    is_connected = len(ranked) == len(systems)
    sentences = [] if is_connected else [_why_unlinked(coded, systems)]
    sentences += [ranking_wording.leader(ranked, of_all=is_connected)] if ranked else []
    position, length = _position_bias(linked), _length_bias(linked)
    ranking = Ranking(
        sentence=" ".join(sentences),
        n_votes=len(coded),
        n_prompts=int(coded.prompts.max()) + 1,
        n_annotators=None if "" in coded.people else len(coded.people),
        connected=is_connected,
        notes=_notes(coded),
        systems=systems,
        wins=_meetings(coded, tally, systems),
        position_bias=position,
        length_bias=length,
        position_sentence=ranking_wording.position(position),
        length_sentence=ranking_wording.length(length),
    )
    if linked and len(coded.people) > 1:
        crowd = ranking_changes.examine(coded, analysed, on_camps, at_any_size=at_any_size)
        groupings = form_groups(attributes or {})
        ranking.groups = {name: ranking_changes.by_group(linked, name, each) for name, each in groupings.items()}
        ranking.camps = ranking_changes.by_camp(linked, crowd)
        ranking.without_flagged = ranking_changes.without_flagged(linked, crowd, [system.name for system in ranked])
    return ranking


def _tally(votes: CodedVotes) -> Floats:
    """At [a, b], a's wins, losses, ties and votes of "both bad" against b, on either side."""
    shape = len(votes.systems), len(votes.systems), len(OUTCOMES)
    cells = np.ravel_multi_index((votes.left, votes.right, votes.outcomes), shape)
    on_left = np.bincount(cells, minlength=np.prod(shape)).reshape(shape).astype(np.float64)
    return on_left + on_left.transpose(1, 0, 2)[:, :, [1, 0, 2, 3]]


def _systems(votes: CodedVotes, linked: CodedVotes | None, tally: Floats) -> list[System]:
    totals = tally.sum(axis=1)
    found = {
        name: System(
            name=name,
            strength=Estimate(n_items=n_items, reason=_UNLINKED),
            n_votes=int(own.sum()),
            win_rate=own @ [1, 0, 0.5, 0.5] / own.sum(),
        )
        for name, own, n_items in zip(votes.systems, totals, _items_of_systems(votes), strict=True)
    }
    if linked and (fitted := linked.fit()):
        errors, strengths, n_items = linked.errors(fitted), fitted.values, _items_of_systems(linked)
        beats, order = errors.p_weaker < 0.025, np.argsort(-strengths.round(7), kind="stable")
        for place, name in enumerate(linked.systems):
            system, alike = found[name], ~(beats[place] | beats[:, place])
            system.strength = _estimate(strengths[place], errors.margins[place], n_items[place])
            system.rank = 1 + int(np.sum(strengths > strengths[place] + 1e-7))
            system.best_rank, system.worst_rank = 1 + int(beats[:, place].sum()), len(order) - int(beats[place].sum())
            system.cannot_be_told_from = [linked.systems[other] for other in order[alike[order]] if other != place]
    return sorted(found.values(), key=lambda system: (system.rank or np.inf, -system.win_rate, system.name))


def _items_of_systems(votes: CodedVotes) -> list[int]:
    count = len(votes.systems)
    seen = np.sort(np.concatenate([votes.items * count + votes.left, votes.items * count + votes.right]))
    return list(np.bincount(seen[np.diff(seen, prepend=-1) > 0] % count, minlength=count).tolist())


def _estimate(value: float, margin: float, n_items: int) -> Estimate:
    if not np.isfinite(margin):
        return Estimate(float(value), n_items=n_items, reason=_NO_INTERVAL)
    return Estimate(float(value), float(value - margin), float(value + margin), n_items)


def _why_unlinked(votes: CodedVotes, systems: list[System]) -> str:
    unbeaten, winless = ([system.name for system in systems if system.win_rate == rate] for rate in (1, 0))
    return ranking_wording.unlinked(votes.linked_sets(), unbeaten, winless, have_met=votes.have_all_met())


def _meetings(votes: CodedVotes, tally: Floats, systems: list[System]) -> list[Meeting]:
    order = [votes.systems.index(system.name) for system in systems]
    ordered, meetings = tally[np.ix_(order, order)].astype(int), []
    for a, b in np.argwhere(np.triu(ordered.sum(axis=2))):
        counts = dict(zip(("wins", "losses", "ties", "both_bad"), ordered[a, b].tolist(), strict=True))
        meetings.append(Meeting(a=systems[a].name, b=systems[b].name, **counts))
    return meetings


def _position_bias(votes: CodedVotes | None) -> Estimate:
    if not votes:
        return Estimate(reason="the systems have no strengths to allow for")
    if not votes.has_sides.any():
        return Estimate(reason="the votes do not say which system was on which side")
    return _last_term(votes, votes.has_sides) or Estimate(
        reason="the systems did not change sides enough, or one side always won, so the strengths may reflect the sides"
    )


def _length_bias(votes: CodedVotes | None) -> Estimate:
    if not votes:
        return Estimate(reason="the systems have no strengths to allow for")
    known = votes.where(np.isfinite(votes.doublings))
    if not known:
        return Estimate(reason="the votes come with neither the responses nor their lengths")
    linked = known.linked()
    found = linked and (_last_term(linked, linked.has_sides, linked.doublings) or _last_term(linked, linked.doublings))
    return found or Estimate(reason="there are too few votes to tell a response's length from its system")


def _last_term(votes: CodedVotes, *terms: Floats) -> Estimate | None:
    fitted = votes.fit(*terms)
    if fitted is None:
        return None
    n_items = int(np.count_nonzero(np.bincount(votes.items[terms[-1] != 0])))
    return _estimate(fitted.values[-1], votes.errors(fitted).margins[-1], n_items)


def _notes(votes: CodedVotes) -> list[str]:
    notes = []
    if "" in votes.people:
        notes.append("No annotators are named, so the intervals do not allow for differences between them.")
    elif len(votes.people) == 1:
        notes.append("One annotator gave every vote, so the intervals hold for that annotator alone.")
    if not votes.prompts.any():
        notes.append("Every vote is on one prompt, so the intervals hold for that prompt alone.")
    return notes
