"""Whether a ranking depends on who votes."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import combinations

import numpy as np

from ..formats.read_as import counted
from ..schemes.variables import Kind, Variable
from ..stats.bradley_terry import Floats
from . import analyze
from .coded_votes import CodedVotes
from .evidence import Evidence, Observations, Options
from .grouping import Grouping
from .ranking_report import Change, Reversal, Subranking
from .ranking_wording import in_words
from .report import Annotator

MOST_REVERSALS = 100
MOST_EXAMINED = 50_000
"""Among more votes than this, looking for camps and careless annotators takes far longer than the ranking."""


@dataclass(frozen=True)
class Crowd:
    flagged: Collection[str] | None = None
    """None if nobody was examined."""
    camp_of: Mapping[str, str] = field(default_factory=dict)
    no_camps: str = ""
    """The sentence that says why there are none."""


def as_observations(votes: CodedVotes) -> Observations:
    """A pair of systems on an item is one unit, whichever was on the left. A person's last vote on it counts."""
    pairs = np.column_stack([votes.items, np.minimum(votes.left, votes.right), np.maximum(votes.left, votes.right)])
    units = np.unique(pairs, axis=0, return_inverse=True)[1].ravel()
    # If one system were always called first, a liking for it would pass for a habit of using that label.
    is_reversed = np.random.default_rng(0).random(units.max() + 1) < 0.5
    scores = np.where((votes.left > votes.right) != is_reversed[units], 1 - votes.scores, votes.scores)
    last = dict(zip(zip(units.tolist(), votes.annotators.tolist(), strict=True), scores.tolist(), strict=True))
    observations = Observations(Variable("vote", Kind.NOMINAL))
    for (unit, person), score in sorted(last.items()):
        observations.add(str(unit), votes.people[person], "tie" if score == 0.5 else "first" if score else "second")
    return observations


def examine(
    votes: CodedVotes, analysed: Collection[Annotator], no_camps: str = "", *, at_any_size: bool = False
) -> Crowd:
    """The camps and the flagged annotators. A study's analysis has the last word, and `no_camps` is its sentence."""
    people: Collection[Annotator] = analysed
    reason = None
    if not analysed:
        if len(votes) > MOST_EXAMINED and not at_any_size:
            reason = f"among more than {MOST_EXAMINED:,} votes, that takes the command dissensus rank --camps"
        elif len(set((observations := as_observations(votes)).items)) == len(observations.items):
            reason = "no two annotators voted on the same pair of responses"
        else:
            evidence = Evidence([observations], options=Options(camps_at_any_size=at_any_size))
            report = analyze(evidence).schemes["vote"]
            people, no_camps = report.annotators, report.perspectives.sentence if report.perspectives else ""
    flagged = {person.id for person in people if person.awaits_review}
    flagged |= set(_one_sided(votes)) - {person.id for person in analysed if person.kept}
    camp_of = {person.id: person.camp for person in people if person.camp}
    if reason:
        no_camps = f"Camps and careless annotators were not looked for: {reason}."
    return Crowd(flagged if flagged or people else None, camp_of, no_camps or "Camps were not looked for.")


def _one_sided(votes: CodedVotes) -> list[str]:
    """Those who put 95% of 20 or more choices on a side that the others choose at most three times in four."""
    sides = np.array([np.bincount(votes.annotators, votes.has_sides * (votes.scores == side)) for side in (0, 1)])
    others = sides.sum(axis=1, keepdims=True) - sides
    keeps_to = (sides >= 0.95 * sides.sum(axis=0)) & (others <= 0.75 * others.sum(axis=0))
    has_enough = (sides.sum(axis=0) >= 20) & (others.sum(axis=0) >= 20)
    return [votes.people[person] for person in np.flatnonzero(keeps_to.any(axis=0) & has_enough)]


def by_camp(votes: CodedVotes, crowd: Crowd) -> Change:
    if not crowd.camp_of:
        return Change(sentence=crowd.no_camps)
    change = by_group(votes, "camp", Grouping(sorted(set(crowd.camp_of.values())), dict(crowd.camp_of), 0))
    if change.changes:
        change.sentence += " The camps were found from these same votes, which overstates their difference."
    return change


def by_group(votes: CodedVotes, attribute: str, grouping: Grouping) -> Change:
    """The ranking changes if two groups each clearly order some pair of systems, in opposite ways."""
    members = defaultdict(set)
    for person, group in grouping.group_of.items():
        members[group].add(person)
    names, _ = grouping.compared(votes.people)
    fitted = {name: own for name in names if (own := _subranking(votes, name, members[name]))}
    if len(fitted) < 2:
        why = "fewer than two groups have two annotators and enough votes for a ranking"
        return Change(sentence=f"The ranking cannot be compared by {attribute}: {why}.")
    rankings = [ranking for ranking, _ in fitted.values()]
    # A false reversal takes two errors at once, so this keeps the chance of any at about 5%.
    level = min(0.025, math.sqrt(0.025 / (math.comb(len(votes.systems), 2) * math.comb(len(fitted), 2))))
    found = []
    for group, other in combinations(fitted, 2):
        p = np.maximum(fitted[group][1], fitted[other][1].T)
        found += [(p[a, b], votes.systems[a], votes.systems[b], group, other) for a, b in np.argwhere(p < level)]
    reversals = [Reversal(a=a, b=b, group=one, other_group=two) for _, a, b, one, two in sorted(found)[:MOST_REVERSALS]]
    if not reversals:
        sentence = f"The ranking does not clearly change by {attribute}. {_firsts(rankings)}"
        return Change(changes=False, sentence=sentence, rankings=rankings)
    clearest, pairs = reversals[0], {frozenset(each[1:3]) for each in found}
    sentence = (
        f"The ranking changes by {attribute}, for {counted(len(pairs), 'pair')} of systems: “{clearest.group}” clearly "
        f"prefers {clearest.a} to {clearest.b}, and “{clearest.other_group}” the reverse. {_firsts(rankings)}"
    )
    return Change(changes=True, sentence=sentence, rankings=rankings, reversals=reversals)


def without_flagged(votes: CodedVotes, crowd: Crowd, order: list[str]) -> Change | None:
    if crowd.flagged is None:
        return None
    if not (flagged := sorted(set(votes.people) & set(crowd.flagged))):
        return Change(changes=False, sentence="No annotator is flagged for review.")
    opening = f"Without the {counted(len(flagged), 'flagged annotator')} ({in_words(flagged)}),"
    found = _subranking(votes, "without the flagged", set(votes.people) - set(flagged))
    if found is None:
        return Change(sentence=f"{opening} too few votes are left for a ranking.")
    ranking = found[0]
    before = [name for name in order if name in ranking.strengths]
    moves = [move for place, name in enumerate(ranking.order) if (move := abs(place - before.index(name)))]
    lost = [name for name in order if name not in ranking.strengths]
    parts = [f"{len(moves):,} systems move, by at most {counted(max(moves), 'place')}"] if moves else []
    parts += [f"{in_words(lost)} cannot be ranked"] if lost else []
    first = f"{ranking.order[0]} {'stays' if ranking.order[0] == order[0] else 'becomes'} first"
    sentence = f"{opening} {'; '.join([*parts, first]) if parts else 'the order is the same'}."
    return Change(changes=bool(parts), sentence=sentence, rankings=[ranking])


def _subranking(votes: CodedVotes, name: str, people: Collection[str]) -> tuple[Subranking, Floats] | None:
    """With the p-values of its pairs, numbered as the systems of `votes` are."""
    own = votes.by(people).linked()
    if own is None or (fitted := own.fit()) is None:
        return None
    strengths = dict(zip(own.systems, fitted.values.tolist(), strict=True))
    order = sorted(strengths, key=lambda system: (-round(strengths[system], 7), system))
    places = [votes.systems.index(system) for system in own.systems]
    p_values = np.ones((len(votes.systems),) * 2)
    p_values[np.ix_(places, places)] = np.nan_to_num(own.errors(fitted).p_weaker, nan=1)
    n_people = len(np.unique(own.annotators))
    return Subranking(name=name, n_annotators=n_people, n_votes=len(own), order=order, strengths=strengths), p_values


def _firsts(rankings: Iterable[Subranking]) -> str:
    groups_of = defaultdict(list)
    for ranking in rankings:
        groups_of[ranking.order[0]].append(f"“{ranking.name}”")
    if len(groups_of) == 1:
        return f"{next(iter(groups_of))} is first for each."
    return f"First is {'; '.join(f'{system} for {in_words(groups)}' for system, groups in groups_of.items())}."
