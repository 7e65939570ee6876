"""The one source of advice: weighs a variable's findings, and says what to do next.

Alpha only says how much disagreement there is. Whether it is noise or a view is never read from it: that takes the
lead's `task`, their mark on a split, or repeats.
"""

from collections.abc import Callable

from ..formats.read_as import counted
from .agreement import alpha_of
from .answers import Answers
from .diagnosis_report import Action, Diagnosis, Topic
from .evidence import Options
from .findings import Traces, findings, flagged_in_words, is_settled, leanings_in_words, splits_in_words
from .reading import MIDDLING, SETTLE_LEVEL, band_of
from .report import SchemeReport
from .splits_report import Split

FEWEST_ITEMS = 10
BLURRING_SHARE, BLURRING_RISE = 0.05, 0.02
"""Flagged annotators come first if they gave this share of the answers, or lower alpha by this much."""
MANY_LEANING = 0.1
"""The share of annotators who must lean for that to head the diagnosis."""

_STEADY = ("steady_but_differ", "partly_steady")

_DECLARE = "Say whether each {unit} has one right answer, with the scheme's `task` or with --task."
_CLARIFY = "Add a rule and examples for these {unit}s to the guidelines, and ask about them again in a new round."
_KEEP = "Keep every answer and publish each {unit}'s distribution, since a vote would hide the smaller side."
_READ = (
    "Read the {unit}s that divide them. If a rule would settle those, add it and ask again; if not, keep the "
    f"distribution. {_DECLARE}"
)


def add_diagnosis(report: SchemeReport, answers: Answers, splits: list[Split], options: Options) -> None:
    traces = Traces(report, answers, answers.sample(options.min_overlap), splits)
    diagnosis = next(filter(None, (rule(traces) for rule in _RULES)), None) or _unexplained(traces)
    diagnosis.advice = diagnosis.advice.format(unit=traces.unit)
    diagnosis.evidence, diagnosis.splits = list(findings(traces)), splits
    nominal, ordinal, *_ = *traces.alphas_without_flagged, None, None
    diagnosis.alpha_without_flagged, diagnosis.ordinal_alpha_without_flagged = nominal, ordinal
    report.diagnosis = diagnosis


def _say(action: Action, sentence: str, advice: str, rests_on: Topic | None = None) -> Diagnosis:
    """In the advice, `{unit}` stands for "item" or "turn". A round asks about whole items either way."""
    return Diagnosis(action=action, sentence=f"{sentence}.", advice=advice, rests_on=rests_on)


def _too_little(traces: Traces) -> Diagnosis | None:
    n_shared = traces.report.agreement_counts.items if traces.report.agreement_counts else 0
    if n_shared >= FEWEST_ITEMS:
        return None
    if not traces.report.counts.labels:
        return _say(
            "collect_more", "Nobody has answered yet", "Collect answers, from two or more people for each item."
        )
    unit = traces.unit
    have = f"Only {counted(n_shared, unit)} {'has' if n_shared == 1 else 'have'}" if n_shared else f"No {unit} has"
    sentence = f"{have} enough answers to compare, which is too few for a diagnosis"
    return _say("collect_more", sentence, "Have more of the items answered by two or more people.")


def _careless(traces: Traces) -> Diagnosis | None:
    if not traces.flagged:
        return None
    share = sum(person.n_labels for person in traces.flagged) / traces.report.counts.labels
    pairs = zip(traces.alphas_without_flagged, traces.alphas, strict=True)
    rise = max((after.value or 0) - (before.value or 0) for after, before in pairs)
    if share < BLURRING_SHARE and rise < BLURRING_RISE:
        return None
    advice = "Review their answers first, since they blur every other figure. Exclude only those who were careless."
    sentence = flagged_in_words(traces) + (f": {traces.rise}" if traces.rise else "")
    if doubtful := sum(person.only_as_codes for person in traces.flagged):
        advice = (
            f"First say what the numbers are: if they are a scale, {doubtful:,} of these people would not be flagged. "
            f"{SETTLE_LEVEL} Then review those who are, and exclude only those who were careless."
        )
    return _say("review_annotators", sentence, advice, "careless")


def _marked_to_fix(traces: Traces) -> Diagnosis | None:
    to_fix = [split for split in traces.splits if split.mark == "fix_rule" and not is_settled(split)]
    waiting = [split for split in to_fix if split.outcome and split.outcome.state == "waiting"]
    if marked := [split for split in to_fix if split.stable]:
        sentence = f"{splits_in_words(marked, traces.unit)}, which is marked as a rule to fix"
        if any(split not in waiting for split in marked):
            return _say("clarify_guidelines", sentence, _CLARIFY, "splits")
    elif waiting:  # a round's first answers supersede the earlier ones, which hides the split before it is tested
        first, second = waiting[0].labels
        sentence = f"It is too early to tell whether the split between '{first}' and '{second}' went away"
    else:
        return None
    return _say("collect_more", sentence, "Let the answers of the round on these items come in.", "splits")


def _fixed(traces: Traces) -> Diagnosis | None:
    """Alpha and leanings leave out a round on chosen items, so they go on showing a split that it has ended."""
    gone = [split for split in traces.splits if split.outcome and split.outcome.state == "gone"]
    if not gone or traces.stable or traces.camps or _is_reliable(traces):
        return None
    answers = traces.answers
    now, before = alpha_of(answers.select(~answers.extra)).value, alpha_of(answers.sample()).value
    if now is None or before is None or now - before < BLURRING_RISE:
        return None
    first, second = gone[0].labels
    sentence = (
        f"The split between '{first}' and '{second}' went away, but agreement ({_alpha(traces)}) and leanings "
        "still rest on the answers from before its round"
    )
    return _say("collect_more", sentence, "To measure them afresh, open a round on all the items.", "splits")


def _follows_people(traces: Traces) -> Diagnosis | None:
    """Camps, stable splits, groups and leanings are alike in this: each is a rule read in two ways, or a view."""
    if not (pattern := _pattern(traces)):
        return None
    topic, seen = pattern
    task, repeats = traces.report.task, traces.report.repeats
    if task == "objective":
        sentence = (
            f"{seen}; as each {traces.unit} has one right answer, the guidelines are being read in different ways"
        )
        return _say("clarify_guidelines", sentence, _CLARIFY, topic)
    if traces.stable and all(map(is_settled, traces.stable)):
        return _say("keep_distribution", f"{seen}, and that has been found to be a difference of view", _KEEP, topic)
    if task == "subjective":
        unmarked = [split for split in traces.of_guidelines if not is_settled(split)]
        check = " First read the {unit}s of each stable split, in case a rule would settle them." if unmarked else ""
        return _say("keep_distribution", f"{seen}, on a question that is declared subjective", _KEEP + check, topic)
    if traces.looks_like_a_rule:
        sentence = f"{splits_in_words(traces.stable, traces.unit)} and nowhere else, as when a rule is read in two ways"
        advice = f"{_CLARIFY} If the split outlives that, it is a difference of view."
        return _say("clarify_guidelines", sentence, advice, "splits")
    if repeats and repeats.finding in _STEADY:
        return _steady(traces)
    sentence = f"{seen}; labels alone cannot tell whether they hold different views or read the guidelines differently"
    return _say("cannot_tell", sentence, _READ, topic)


def _pattern(traces: Traces) -> tuple[Topic, str] | None:
    # If a rule is at fault, the lead needs to know the labels at stake, and not the camps.
    if traces.stable and (not traces.camps or traces.camps_source == "guidelines"):
        return "splits", splits_in_words(traces.stable, traces.unit)
    if camps := traces.camps:
        return "camps", camps.sentence.partition(". ")[0].rstrip(".")
    if traces.differing_attributes:
        return "groups", "Groups of annotators answer differently, by more than chance"
    reading = traces.report.reading
    needs_cause = reading is not None and reading.band != "high" and not reading.too_rare
    if needs_cause and len(traces.leaning) >= max(MANY_LEANING * len(traces.report.annotators), 2):
        return "leanings", leanings_in_words(traces)
    if needs_cause and any(split.strictness for split in traces.splits):
        return "leanings", "Some annotators answer higher than others all along the scale"
    return None


def _is_reliable(traces: Traces) -> bool:
    return bool(traces.report.reading and traces.report.reading.band == "high")


def _too_rare(traces: Traces) -> Diagnosis | None:
    if not traces.report.reading or not (rare := traces.report.reading.too_rare):
        return None
    sentence = f"{rare.name[0].upper()}{rare.name[1:]} is too rare to judge agreement"
    advice = "Add items that are likely to get it."
    return _say("collect_more", f"{sentence}: {rare.count:,} of {counted(rare.total, 'answer')}", advice)


def _agreed(traces: Traces) -> Diagnosis | None:
    report, (n_shared, split) = traces.report, traces.shared_and_split
    if not split and traces.alphas[0].value is None:
        shared = counted(n_shared, f"shared {traces.unit}")
        sentence = f"All {shared} got one and the same answer, so there is no agreement to measure"
        return _say("collect_more", sentence, "Add items that are likely to get another answer.")
    is_enough = report.task == "objective" and report.reading is not None and report.reading.band == "tentative"
    if split and not _is_reliable(traces) and not is_enough:
        return None
    if not split:
        return _say(
            "aggregate", f"Annotators agree on all {counted(n_shared, f'shared {traces.unit}')}", "Export the labels."
        )
    sentence = f"Annotators {'mostly agree' if is_enough else 'agree well'} ({_alpha(traces)}){_no_pattern(traces)}"
    if report.task == "subjective" or (report.behaviour.is_soft and not report.task):
        advice = (
            "Publish each {unit}'s distribution. One label for each {unit} would lose little, but it gains nothing."
        )
        return _say("keep_distribution", sentence, advice)
    return _say("aggregate", sentence, "Take one answer for each {unit}, and adjudicate those that are split.")


def _by_repeats(traces: Traces) -> Diagnosis | None:
    repeats = traces.report.repeats
    if repeats and repeats.finding == "no_steadier":
        sentence = (
            "People differ from their own earlier answers about as much as from each other, so the question is unclear"
        )
        advice = (
            "Sharpen the question and its guidelines with examples from the split {unit}s, and ask about those again."
        )
        return _say("clarify_guidelines", sentence, advice, "repeats")
    return _steady(traces) if repeats and repeats.finding in _STEADY else None


def _steady(traces: Traces) -> Diagnosis:
    sentence = "People repeat their own answers more than they agree with each other"
    if traces.report.task == "objective":
        sentence += f"; as each {traces.unit} has one right answer, the guidelines are being read in different ways"
        return _say("clarify_guidelines", sentence, _CLARIFY, "repeats")
    return _say("keep_distribution", f"{sentence}, so at least some of their differences are views", _KEEP, "repeats")


def _imprecise(traces: Traces) -> Diagnosis | None:
    bands = set(map(band_of, traces.alphas))
    if "unclear" in bands:
        sentence = f"There are too few {traces.unit}s to tell how well annotators agree ({_alpha(traces)})"
        return _say("collect_more", sentence, "Have more items answered by two or more people.")
    if len(bands) > 1 and not bands <= {"middling", "low"}:
        sentence = "How well annotators agree depends on whether the numbers are a scale or codes"
        return _say("cannot_tell", sentence, SETTLE_LEVEL)
    return None


def _unexplained(traces: Traces) -> Diagnosis:
    task, alpha = traces.report.task, max(traces.alphas, key=lambda each: each.value or 0)
    if (alpha.low or 0) <= 0 and (alpha.high or 0) < MIDDLING:
        sentence = f"Annotators agree no more than chance would have it ({_alpha(traces)})"
        advice = "Check that the question can be answered from the items and that people understand it, and ask again."
        return _say("clarify_guidelines" if task else "cannot_tell", sentence, advice)
    seen = f"Annotators {'sometimes' if band_of(alpha) == 'tentative' else 'often'} differ ({_alpha(traces)})"
    if task == "objective":
        sentence = f"{seen} although each {traces.unit} has one right answer{_no_pattern(traces)}"
        advice = (
            "Add examples from the most contested {unit}s to the guidelines, and ask about those again. "
            "`dissensus plan` weighs that against more answers for each item."
        )
        return _say("clarify_guidelines", sentence, advice, "rest")
    if task == "subjective":
        sentence = f"{seen} on a question that is declared subjective{_no_pattern(traces)}"
        return _say("keep_distribution", sentence, _KEEP, "rest")
    some = "more" if traces.report.repeats else "some"
    sentence = f"{seen}, and labels alone cannot tell whether that is noise or a real difference of view"
    return _say(
        "cannot_tell", sentence, f"{_DECLARE} Or ask {some} items twice, to see whether people repeat themselves."
    )


def _no_pattern(traces: Traces) -> str:
    was_sought = traces.report.counts.annotators is not None and not traces.leaning
    return ", and no pattern was found in who differs" if was_sought else ""


def _alpha(traces: Traces) -> str:
    first, *as_scale = ("undefined" if each.value is None else f"{each.value:z.2f}" for each in traces.alphas)
    return f"alpha {first}" + "".join(f" as codes and {figure} as a scale" for figure in as_scale)


_RULES: tuple[Callable[[Traces], Diagnosis | None], ...] = (
    _too_little,
    _careless,
    _marked_to_fix,
    _fixed,
    _follows_people,
    _too_rare,
    _agreed,
    _by_repeats,
    _imprecise,
)
"""The first that applies decides. Each source blurs the traces of those after it."""
