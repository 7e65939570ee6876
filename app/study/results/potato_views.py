"""Results and progress in the shapes that Potato's users have scripts for. What Dissensus does not measure is null."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime
from statistics import fmean
from typing import Any

from sqlalchemy import func, select

from ...store.tables.core import ItemKind, item, training_attempt
from ..context import Transaction
from ..work.training import standing
from . import progress, reports

Json = dict[str, Any]

_MACE_SETTINGS = {"trigger_every_n", "min_annotations_per_item", "min_items", "num_restarts", "num_iters"}
_PER_ITEM_KEYS = ("competence_scores", "predicted_labels", "label_entropy")
# Dissensus records no clicks, and scores nobody's honesty from their speed.
_UNMEASURED = (
    "session_start_time",
    "current_session_duration_minutes",
    "current_instance_time",
    "total_actions",
    "recent_actions_count",
    "actions_per_minute",
    "average_action_time_ms",
    "fastest_action_time_ms",
    "slowest_action_time_ms",
    "fast_actions_count",
    "burst_actions_count",
    "suspicious_score",
    "suspicious_level",
)
_UNMEASURED_SUMMARY = (
    "average_suspicious_score",
    "high_suspicious_count",
    "medium_suspicious_count",
    "low_suspicious_count",
    "normal_count",
)


def mace_results(tx: Transaction) -> tuple[dict[str, Json], dict[str, str]]:
    """The latest fits by key, as in `mace_results.json`, and the reason for each key that has none."""
    fits, reasons = {}, {}
    age = reports.age(tx)
    for name, variable in _variables(tx).items():
        for fit in variable["mace"]:
            if fit["reason"]:
                reasons[fit["key"]] = fit["reason"]
                continue
            fits[fit["key"]] = {
                "schema_name": name,
                "option_name": fit["option"],
                "competence_scores": fit["competence"],
                "predicted_labels": fit["labels"],
                "label_entropy": fit["entropies"],
                "label_mapping": dict(enumerate(fit["classes"])),
                "num_annotators": fit["n_annotators"],
                "num_instances": fit["n_items"],
                "timestamp": _moment(age.created_at if age else None),
                "log_likelihood": fit["log_likelihood"],
                "note": fit["note"],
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
    }


def agreement(tx: Transaction) -> Json:
    by_schema = {name: _agreement_of(variable) for name, variable in _variables(tx).items()}
    schemes = by_schema.values()
    warnings = [f"{name}: {one['reason']}" for name, one in by_schema.items() if one["krippendorff_alpha"] is None]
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


def overview(tx: Transaction) -> Json:
    study, people, config = progress.of_study(tx), progress.of_annotators(tx), tx.config
    submitted = sum(person.submitted for person in people)
    minutes = round(sum(person.seconds for person in people) / 60)
    share = study.submitted / study.wanted if study.wanted else study.items_started / (study.items or 1)
    return {
        "overview": {
            "total_users": len(people),
            "active_users": progress.pace(tx).active_annotators,
            "completed_users": sum(_is_done(tx, person) for person in people),
            "total_items": study.items,
            "items_with_annotations": study.items_started,
            "total_annotations": submitted,
            "total_assignments": submitted + sum(person.held for person in people),
            "average_annotations_per_item": round(study.submitted / (study.items or 1), 2),
            "completion_percentage": round(100 * share, 1),
            "total_working_time": f"{minutes // 60}h {minutes % 60}m",
        },
        "config": {
            "annotation_task_name": config.annotation_task_name,
            "assignment_strategy": config.assignment_strategy,
            "debug_mode": False,
            "max_annotations_per_item": config.num_annotators_per_item.default or "Unlimited",
            "max_annotations_per_user": config.max_annotations_per_user or "Unlimited",
        },
    }


def annotators(tx: Transaction) -> Json:
    attempts = defaultdict[int, Counter[bool]](Counter)
    for annotator_id, passed in tx.execute(select(training_attempt.c.annotator_id, training_attempt.c.passed)):
        attempts[annotator_id][passed] += 1
    questions = tx.execute(select(func.count()).where(item.c.kind == ItemKind.TRAINING, ~item.c.retired)).scalar_one()
    rows = [_annotator(tx, person, attempts[person.id], questions) for person in progress.of_annotators(tx)]
    return {"total_annotators": len(rows), "summary": dict.fromkeys(_UNMEASURED_SUMMARY), "annotators": rows}


def _annotator(tx: Transaction, person: progress.AnnotatorProgress, attempts: Counter[bool], questions: int) -> Json:
    most = min(person.limit or tx.state.item_count, tx.state.item_count)
    training = standing(tx, person.id) if attempts else None
    return dict.fromkeys(_UNMEASURED) | {
        "user_id": person.name,
        "phase": "done" if _is_done(tx, person) else "annotation",
        "outcome": person.outcome,
        "excluded": person.excluded,
        "total_annotations": person.submitted,
        "completion_percentage": round(100 * person.answered_this_round / (most or 1), 1),
        "max_assignments": most,
        "has_assignments": bool(person.submitted or person.held),
        "remaining_assignments": bool(person.held),
        "total_seconds": person.seconds,
        "average_seconds_per_annotation": person.seconds / person.submitted if person.seconds else None,
        "annotations_per_hour": 3600 * person.submitted / person.seconds if person.seconds else None,
        "last_activity": _moment(person.last_seen),
        "training_completed": bool(training and training.passed),
        "training_correct_answers": attempts[True],
        "training_current_question": training.number if training else 0,
        "training_pass_rate": attempts[True] / attempts.total() if attempts else None,
        "training_total_attempts": attempts.total(),
        "training_total_questions": questions,
    }


def _agreement_of(variable: Json) -> Json:
    measures, counts = variable["agreement"], variable["agreement_counts"]
    alpha, fleiss, reading = measures["krippendorff_alpha"], measures["fleiss_kappa"], variable["reading"]["text"]
    pairs = [
        {"annotator_a": pair["a"], "annotator_b": pair["b"], "kappa": pair["cohen_kappa"], "n_items": pair["n_items"]}
        for pair in variable["pairs"]
        if pair["cohen_kappa"] is not None
    ]
    return {
        "krippendorff_alpha": alpha["value"],
        "alpha_interval_95": [alpha["low"], alpha["high"]],
        "reason": alpha["reason"],
        "raw_agreement": measures["raw_agreement"]["value"],
        "metric_type": variable["level"],
        "items_evaluated": counts["items"],
        "total_annotations": counts["labels"],
        "interpretation": reading,
        "cohen_kappa": {
            "mean_kappa": measures["mean_cohen_kappa"]["value"],
            "reason": measures["mean_cohen_kappa"]["reason"],
            "pairs": pairs,
            "n_pairs_evaluated": len(pairs),
            "n_pairs_skipped": counts["annotators"] * (counts["annotators"] - 1) // 2 - len(pairs),
        },
        "fleiss_kappa": {
            "kappa": fleiss["value"],
            "n_items_evaluated": fleiss["n_items"],
            "n_raters": None if fleiss["value"] is None else counts["labels"] // counts["items"],
            "n_categories": len(variable["labels"]),
            "interpretation": fleiss["reason"] or reading,
        },
    }


def _variables(tx: Transaction) -> dict[str, Json]:
    return dict(json.loads(reports.latest_json(tx) or '{"schemes": {}}')["schemes"])


def _is_done(tx: Transaction, person: progress.AnnotatorProgress) -> bool:
    return bool(person.outcome) or person.answered_this_round >= min(person.limit or 2**31, tx.state.item_count)


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None


def _moment(seconds: float | None) -> str | None:
    return None if seconds is None else datetime.fromtimestamp(seconds, UTC).isoformat()
