"""The methods paragraph. It states what the report holds, and nothing on how the labels were gathered or are used."""

from collections import Counter
from collections.abc import Iterable, Iterator
from importlib.metadata import version
from statistics import median

from ..analysis.report import SIGNIFICANT, Counts, Report, SchemeReport
from ..formats.read_as import ReadAs, counted
from . import contents, references
from .contents import number, with_interval
from .latex import escape, standalone
from .references import Reference

Piece = str | tuple[Reference, ...]
"""Words, or the sources of the words before."""

SIMULATED = "These figures include simulated annotators, whose answers a program wrote."
_LEFT_OUT = ("of excluded annotators", "of models", "under replaced guidelines", "of earlier rounds")
"""The reasons that may be repeated. Others quote a table's columns, which can be annotators' names."""


def methods(report: Report, *, latex: bool = False) -> str:
    """One paragraph, as plain text or as LaTeX that cites the entries of `bibtex`."""
    text = _joined(_paragraph(report), latex)
    return standalone(text) if latex else text


def bibtex(report: Report) -> str:
    """The entries that `methods` cites, and no others."""
    cited = {source.key: source for piece in _paragraph(report) if isinstance(piece, tuple) for source in piece}
    return "\n".join(source.bibtex for source in cited.values())


def agreement_in_words(name: str, variable: SchemeReport) -> str:
    """What the paragraph says of one variable's counts and agreement, as plain text."""
    return _joined(_agreement(name, variable), latex=False)


def _joined(pieces: Iterable[Piece], latex: bool) -> str:
    """A source is cited where it first comes."""
    text, cited = "", set[str]()
    for piece in pieces:
        if isinstance(piece, str):
            space = " " if text and piece[0] not in ".," else ""
            text += space + (escape(piece) if latex else " ".join(piece.split()))
        elif new := [source for source in piece if source.key not in cited]:
            keys = [source.key for source in new]
            cited.update(keys)
            text += f"~\\citep{{{','.join(keys)}}}" if latex else f" ({'; '.join(each.short for each in new)})"
    return text


def _paragraph(report: Report) -> Iterator[Piece]:
    variables = {name: variable for name, _, variable in contents.answered(report)}
    if not variables:
        yield "There were no answers to analyse."
        return
    if report.simulated:
        yield SIMULATED
    for name, variable in variables.items():
        yield from _agreement(name, variable)
        yield from _competence(variable)
        yield from _flagged(variable)
        yield from _camps(variable)
        yield from _group_tests(variable)
    if report.read_as:
        yield from left_out_in_words(report.read_as)
    measured = [each for each in variables.values() if each.agreement_counts and each.agreement_counts.items]
    if any(not each.behaviour.is_continuous for each in measured):
        yield "Raw agreement is the share of pairs of answers to an item that are equal."
    if measured:
        sample = "conversations" if any(each.counts.conversations for each in variables.values()) else "items"
        yield f"Ranges in parentheses are 95% intervals that treat the {sample} as a sample."
    yield f"The figures were computed with Dissensus {version('dissensus')}."


def _agreement(name: str, variable: SchemeReport) -> Iterator[Piece]:
    counts, used = variable.counts, variable.agreement_counts
    by = "" if counts.annotators is None else f" by {counted(counts.annotators, 'annotator')}"
    yield f"For “{name}”, we analysed {counted(counts.labels, 'answer')}{by} to {_units(counts)}"
    yield f"({counts.labels / counts.items:.1f} per {counts.unit} on average)."
    if used is None:
        return
    if not used.items:
        yield f"No {counts.unit} had enough answers to measure agreement."
        return
    if (used.items, used.labels) != (counts.items, counts.labels):
        yield f"Agreement was measured on {counted(used.labels, 'answer')} to {_units(used)}."
    if variable.may_be_scale:
        yield "The labels are numbers that may be codes or points of a scale, so alpha is given for both readings."
    found = contents.measures(variable)
    for place, measure in enumerate(found):
        yield measure.title if place == 0 else f"and {measure.name}" if place == len(found) - 1 else measure.name
        yield measure.sources
        reason = f" ({measure.estimate.reason})" if measure.estimate.value is None else ""
        yield f"was {with_interval(measure.estimate)}{reason}{'.' if place == len(found) - 1 else ','}"
    if variable.reading and (rare := variable.reading.too_rare):
        yield f"That alpha says little, as {rare.name} was given only {counted(rare.count, 'time')}."


def _units(counts: Counts) -> str:
    whole = "" if counts.conversations is None else f" of {counted(counts.conversations, 'conversation')}"
    return counted(counts.items, counts.unit) + whole


def _competence(variable: SchemeReport) -> Iterator[Piece]:
    if (found := contents.competences(variable)) and variable.class_prior:
        yield "By MACE"
        yield (references.MACE,)
        yield f"with {variable.prior_in_words}, the competence of {counted(len(found), 'annotator')}"
        yield f"ran from {number(found[-1])} to {number(found[0])}, with a median of {number(median(found))}."
        if note := variable.behaviour.terms.mace_note:
            yield note


def _flagged(variable: SchemeReport) -> Iterator[Piece]:
    verdicts = Counter(person.verdict for person in variable.annotators)
    if not verdicts["review"] and not verdicts["engaged"]:
        return
    flagged = f"{verdicts['review']:,}" if verdicts["review"] else "none"
    yield f"A check for careless answering flagged {flagged} of the {counted(verdicts.total(), 'annotator')}"
    yield f", and was inconclusive for {verdicts['undecided']:,}." if verdicts["undecided"] else "."
    if not verdicts["review"]:
        return
    yield "The flagged annotators' answers are included in the figures above."
    if (found := variable.diagnosis) and (alpha := found.alpha_without_flagged) and alpha.value is not None:
        is_any_kept = any(person.kept and person.verdict == "review" for person in variable.annotators)
        yield f"Without {'those not yet reviewed' if is_any_kept else 'them'}, alpha was {with_interval(alpha)}"
        ordinal = found.ordinal_alpha_without_flagged
        yield f"as codes and {with_interval(ordinal)} as a scale." if ordinal else "."


def _camps(variable: SchemeReport) -> Iterator[Piece]:
    camps = variable.perspectives
    if camps and not camps.found and camps.p is not None:
        yield "A search for camps of annotators who answer alike found none."
    if camps and camps.found:
        *sizes, last = (f"{camp.n_members:,}" for camp in camps.groups)
        yield f"A model of their answers divided the annotators into camps of {', '.join(sizes)} and {last}"
        yield f", and left {camps.n_unplaced:,} unplaced." if camps.n_unplaced else "."
        if camps.differing_share:
            yield f"The camps differed on an estimated {camps.differing_share:.0%} of the {variable.counts.unit}s."


def _group_tests(variable: SchemeReport) -> Iterator[Piece]:
    tests = []
    for attribute, found in variable.groups.items():
        if found.p_adjusted is not None:
            result = _p(found.p_adjusted)
            if found.ordinal_p_adjusted is not None:
                result += f" as codes and {_p(found.ordinal_p_adjusted)} as a scale"
            floor = found.smallest_p or 0
            caution = f" (groups this small cannot give a p under {floor:.2f})" if floor > SIGNIFICANT else ""
            tests.append(f"{result} for “{attribute}”{caution}")
    if tests:
        yield "A test of differences between groups, which permutes whole annotators, gave " + ", ".join(tests)
        if len(tests) > 1:
            yield ", after Holm's correction"
            yield (references.HOLM,)
        yield "."


def _p(value: float) -> str:
    return "p < 0.001" if value < 0.001 else f"p = {value:.3f}"


def left_out_in_words(read_as: ReadAs) -> Iterator[str]:
    left_out = {what: count for what, count in read_as.left_out.items() if count}
    for why in _LEFT_OUT:
        if count := left_out.pop(f"answers {why}", 0):
            yield f"We left out {counted(count, 'answer')} {why}."
    if left_out.keys() - {"labels of other schemes"}:
        yield "Some entries of the table were left out when it was read."
    if read_as.layout == "study":
        yield "The answers of any excluded annotators and of any models are not counted."
