"""Statistics on labels, from plain rows of item, annotator and label."""

from .alpha import krippendorff_alpha
from .competence import mace
from .consensus import majority_vote
from .dawid_skene import best_label
from .estimates import Estimate
from .kappas import fleiss_kappa, gwet_ac1, raw_agreement
from .labels import Labels
from .pairs import cohen_kappa

__all__ = [
    "Estimate",
    "Labels",
    "best_label",
    "cohen_kappa",
    "fleiss_kappa",
    "gwet_ac1",
    "krippendorff_alpha",
    "mace",
    "majority_vote",
    "raw_agreement",
]
