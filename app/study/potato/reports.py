"""MACE and agreement in the shapes that Potato's users have scripts for."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime
from math import comb
from statistics import fmean
from typing import Any

from ...analysis.part import Part
from ...analysis.report import Agreement, Counts, LabelSummary, MaceFit, Pair, Reading
from ..context import Transaction
from ..results import reports

Json = dict[str, Any]

_MACE_SETTINGS = {"trigger_every_n", "min_annotations_per_item", "min_items", "num_restarts", "num_iters"}
_PER_ITEM_KEYS = ("competence_scores", "predicted_labels", "label_entropy")


class _Variable(Part):
    """What these views need of a `SchemeReport`. Its items, which are most of it, are skipped."""

    level: str
    labels: list[LabelSummary]
    agreement: Agreement
    agreement_counts: Counts
    reading: Reading
    pairs: list[Pair]
    n_unlisted_kappas: int = 0
    mace: list[MaceFit]


class _Report(Part):
    schemes: dict[str, _Variable]


_last_read: dict[tuple[str, float], _Report] = {}
"""At most one report, by its study and its time. Scripts ask for one item after another, and a report never changes."""


def mace_results(tx: Transaction) -> tuple[dict[str, Json], dict[str, str]]:
    """The latest fits by key, as in `mace_results.json`, and the reason for each key that has none."""
    fits, reasons = {}, {}
    variables, made_at = _latest(tx)
    for name, variable in variables.items():
        for fit in variable.mace:
            if fit.reason:
                reasons[fit.key] = fit.reason
                continue
            fits[fit.key] = {
                "schema_name": name,
                "option_name": fit.option,
                "competence_scores": fit.competence,
                "predicted_labels": fit.labels,
                "label_entropy": fit.entropies,
                "label_mapping": dict(enumerate(fit.classes)),
                "num_annotators": fit.n_annotators,
                "num_instances": fit.n_items,
                "timestamp": datetime.fromtimestamp(made_at, UTC).isoformat(),
                "log_likelihood": fit.log_likelihood,
                "class_prior": fit.class_prior,
                "note": fit.note,
            }
    return fits, reasons


def mace_overview(tx: Transaction) -> Json:
    fits, reasons = mace_results(tx)
    scores = defaultdict[str, dict[str, float]](dict)
    for key, fit in fits.items():
        for name, competence in fit["competence_scores"].items():
            scores[name][key] = competence
    return {
        "enabled": tx.config.mace.enabled,
        "has_results": bool(fits),
        "annotator_competence": {name: {"average": fmean(own.values()), "scores": own} for name, own in scores.items()},
        "schemas": [
            {"key": key} | {k: v for k, v in fit.items() if k not in _PER_ITEM_KEYS} for key, fit in fits.items()
        ],
        "not_fitted": reasons,
        "config": tx.config.mace.model_dump(include=_MACE_SETTINGS),
    }


def mace_predictions(tx: Transaction, key: str, item_id: str | None) -> Json:
    fits, reasons = mace_results(tx)
    if key not in fits:
        why = reasons.get(key) or (f"There are fits for: {', '.join(fits)}." if fits else "Trigger a fit first.")
        return {"error": f"No MACE results for schema '{key}'. {why}"}
    fit = fits[key]
    if item_id is None:
        return {name: value for name, value in fit.items() if name != "competence_scores"}
    if item_id not in fit["predicted_labels"]:
        return {"error": f"The item '{item_id}' is not in the fit. It may have too few answers."}
    return {
        "instance_id": item_id,
        "predicted_label": fit["predicted_labels"][item_id],
        "entropy": fit["label_entropy"][item_id],
        "label_mapping": fit["label_mapping"],
        "class_prior": fit["class_prior"],
    }


def agreement(tx: Transaction) -> Json:
    variables, _ = _latest(tx)
    by_schema = {name: _agreement_of(variable) for name, variable in variables.items()}
    schemes = by_schema.values()
    warnings = [f"{name}: {one['reason']}" for name, one in by_schema.items() if one["krippendorff_alpha"] is None]
    warnings += [
        f"{name}: the annotators are many, so {variable.n_unlisted_kappas:,} evaluated pairs are not listed."
        for name, variable in variables.items()
        if variable.n_unlisted_kappas
    ]
    if not reports.is_current(tx):
        warnings.append("These figures lack the latest answers. A worker brings them up to date.")
    return {
        "enabled": True,
        "by_schema": by_schema,
        "overall": {
            "average_krippendorff_alpha": _mean(one["krippendorff_alpha"] for one in schemes),
            "average_cohen_kappa": _mean(one["cohen_kappa"]["mean_kappa"] for one in schemes),
            "average_fleiss_kappa": _mean(one["fleiss_kappa"]["kappa"] for one in schemes),
            "schemas_evaluated": sum(one["krippendorff_alpha"] is not None for one in schemes),
            "interpretation": "An average over different questions says little. Read each scheme's own.",
        },
        "warnings": warnings,
    }


def _agreement_of(variable: _Variable) -> Json:
    measures, counts = variable.agreement, variable.agreement_counts
    alpha, fleiss, cohen = measures.krippendorff_alpha, measures.fleiss_kappa, measures.mean_cohen_kappa
    pairs = [
        {"annotator_a": pair.a, "annotator_b": pair.b, "kappa": pair.cohen_kappa, "n_items": pair.n_items}
        for pair in variable.pairs
        if pair.cohen_kappa is not None
    ]
    evaluated = len(pairs) + variable.n_unlisted_kappas
    return {
        "krippendorff_alpha": alpha.value,
        "alpha_interval_95": [alpha.low, alpha.high],
        "reason": alpha.reason,
        "raw_agreement": measures.raw_agreement.value,
        "metric_type": variable.level,
        "items_evaluated": counts.items,
        "total_annotations": counts.labels,
        "interpretation": variable.reading.text,
        "cohen_kappa": {
            "mean_kappa": cohen.value,
            "reason": cohen.reason,
            "pairs": pairs,
            "n_pairs_evaluated": evaluated,
            "n_pairs_skipped": comb(counts.annotators or 0, 2) - evaluated,
        },
        "fleiss_kappa": {
            "kappa": fleiss.value,
            "n_items_evaluated": fleiss.n_items,
            "n_raters": None if fleiss.value is None else counts.labels // counts.items,
            "n_categories": len(variable.labels),
            "interpretation": fleiss.reason or variable.reading.text,
        },
    }


def _latest(tx: Transaction) -> tuple[dict[str, _Variable], float]:
    """The report's variables, and when it was made."""
    age = reports.age(tx)
    if age is None:
        _last_read.clear()
        return {}, 0.0
    key = tx.state.token, age.created_at
    report = _last_read.get(key)
    if report is None:
        report = _Report.model_validate_json(reports.latest_json(tx) or "")
        _last_read.clear()
        _last_read[key] = report
    return report.schemes, age.created_at


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None
