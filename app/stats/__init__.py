"""Statistics on labels, from plain rows of item, annotator and label."""

from typing import TYPE_CHECKING

from ..lazy import offer

__all__ = [
    "Estimate",
    "Labels",
    "RaterModel",
    "TieRule",
    "annotator_verdicts",
    "best_label",
    "cohen_kappa",
    "compare_groups",
    "fit_rater_model",
    "fleiss_kappa",
    "gwet_ac1",
    "item_distances",
    "item_distributions",
    "krippendorff_alpha",
    "mace",
    "majority_hits",
    "majority_vote",
    "raw_agreement",
    "third_on_split",
    "vote_outcome",
]

if TYPE_CHECKING:
    from ..estimate import Estimate
    from .alpha import krippendorff_alpha
    from .competence import mace
    from .consensus import majority_vote
    from .dawid_skene import best_label
    from .evaluation import item_distances, majority_hits
    from .groups import compare_groups
    from .items import item_distributions
    from .kappas import fleiss_kappa, gwet_ac1, raw_agreement
    from .labels import Labels
    from .pairs import cohen_kappa
    from .planning import RaterModel, TieRule, fit_rater_model, third_on_split, vote_outcome
    from .verdicts import annotator_verdicts
else:  # each statistic loads only the parts of SciPy that it needs
    __getattr__, __dir__ = offer(
        __name__,
        {
            "..estimate": ["Estimate"],
            ".alpha": ["krippendorff_alpha"],
            ".competence": ["mace"],
            ".consensus": ["majority_vote"],
            ".dawid_skene": ["best_label"],
            ".evaluation": ["item_distances", "majority_hits"],
            ".groups": ["compare_groups"],
            ".items": ["item_distributions"],
            ".kappas": ["fleiss_kappa", "gwet_ac1", "raw_agreement"],
            ".labels": ["Labels"],
            ".pairs": ["cohen_kappa"],
            ".planning": ["RaterModel", "TieRule", "fit_rater_model", "third_on_split", "vote_outcome"],
            ".verdicts": ["annotator_verdicts"],
        },
    )
