"""The tables of a paper."""

from ..analysis.evaluation_report import Evaluation
from ..analysis.report import Report
from ..estimate import Estimate
from ..formats.read_as import counted
from . import contents, latex
from .contents import with_interval

_INTERVALS = "Parentheses hold 95% intervals."


def tables(report: Report) -> dict[str, str]:
    """LaTeX by name: `agreement`, `labels` and `groups`, each followed by its scheme if there are several."""
    found = {}
    note = f"{_INTERVALS} {contents.SIMULATED}" if report.simulated else _INTERVALS
    for name, ending, variable in contents.answered(report):
        alpha = "Alpha, nominal" if variable.may_be_scale else "Alpha"
        if rows := [[each.title, with_interval(each.estimate)] for each in contents.measures(variable)]:
            items = counted((variable.agreement_counts or variable.counts).items, variable.counts.unit)
            caption = f"Agreement on “{name}”, over {items}. {note}"
            found[f"agreement{ending}"] = latex.table(f"agreement{ending}", caption, ["Measure", "Value"], rows, 0.55)
        if rows := [[one.label, f"{one.share:.1%}", with_interval(one.alpha or Estimate())] for one in variable.labels]:
            header = ["Label", "Share", "Alpha"] if variable.agreement else ["Label", "Share"]
            caption = f"The labels of “{name}”, with their shares of {variable.behaviour.terms.share_of}."
            caption += f" Alpha is for each label against the rest. {_INTERVALS}" if variable.agreement else ""
            caption += f" {contents.SIMULATED}" if report.simulated else ""
            rows = [row[: len(header)] for row in rows]
            found[f"labels{ending}"] = latex.table(f"labels{ending}", caption, header, rows, 0.38)
        if groups := contents.groups(variable):
            rows = [[title, f"{group.n_annotators:,}", with_interval(group.alpha)] for title, group in groups]
            caption = (
                f"Krippendorff's alpha on “{name}” within each group of n annotators. "
                f"Groups of fewer than {contents.SMALLEST_GROUP} are not shown. {note}"
            )
            found[f"groups{ending}"] = latex.table(f"groups{ending}", caption, ["Group", "n", alpha], rows)
    return found


def evaluation_table(evaluations: contents.Evaluations) -> str:
    """The numbers of `evaluation_figure`."""
    scores = contents.scores(evaluations)
    rows = [
        [f"{score}: {name}", with_interval(estimate, 3)]
        for score, results in scores.results.items()
        for name, estimate in results
    ]
    caption = f"Predictions for “{scores.scheme}” on {counted(scores.n_items, 'item')}. A lower score is better"
    caption += f"{', except for accuracy' if 'Accuracy' in scores.results else ''}. {_INTERVALS}"
    if isinstance(evaluations, Evaluation) and evaluations.versus:
        caption += f" A gain above 0 favours {evaluations.versus.names[0]}."
    caption += f" {contents.SIMULATED}" if scores.simulated else ""
    return latex.table("evaluation", caption, ["Score and model", "Value"], rows, 0.45)
