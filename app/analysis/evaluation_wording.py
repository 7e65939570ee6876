"""The sentences with which an evaluation opens."""

from ..formats.read_as import counted
from .evaluation_report import TITLES, Evaluation, Paired

VERDICTS = {"better": "better", "unclear": "not clearly different", "worse": "worse"}
THAN = {"better": "better than", "unclear": "not clearly different from", "worse": "worse than"}


def in_words(score: str) -> str:
    title = TITLES[score]
    if score in ("manhattan", "wasserstein"):
        return f"{title} distance"
    return title if title.startswith(("Manhattan", "Jensen")) else title[0].lower() + title[1:]


def opening(result: Evaluation) -> str:
    basis = f"{counted(result.n_items, 'item')} with {counted(result.n_labels, 'answer')}"
    start = f"On {basis} to {result.scheme!r}, the model"
    if own := result.individual:
        lead = next(iter(own.model))
        return (
            f"{start}'s {in_words(lead)} against each annotator's own answer is {own.model[lead].value:.3f}, where 0 "
            f"is the same. That is {THAN[own.against['best_by_item'][lead].verdict]} giving all of an item's "
            f"annotators the answer that fits them best, which gets {own.baselines['best_by_item'][lead].value:.3f}."
        )
    lead = next(iter(result.model))
    return (
        f"{start} lies {result.model[lead].value:.3f} from people's answers by {in_words(lead)}, where 0 is the same. "
        f"The best constant, which is one prediction for every item, lies {result.best_constant[lead].value:.3f} away."
    )


def comparison(names: tuple[str, str], n_items: int, lead: str, scores: dict[str, Paired]) -> str:
    main = scores[lead]
    interval = "" if main.gain.low is None else f" (95% interval {main.gain.low:.3f} to {main.gain.high:.3f})"
    text = (
        f"On the {counted(n_items, 'item')} that both predicted, {names[0]} is {THAN[main.verdict]} {names[1]} by "
        f"{in_words(lead)}: {main.model.value:.3f} against {main.other.value:.3f}, "
        f"a gain of {main.gain.value:.3f}{interval}."
    )
    for verdict in ("better", "worse"):
        others = [in_words(name) for name, each in scores.items() if each.verdict == verdict]
        if others and verdict != main.verdict:
            text += f" It is {verdict} on {', '.join(others)}."
    return text
