"""Older spellings inside a scheme."""

from ...section import Reading
from .editing import Keys, block_at, blocks_in, move


def modernise(document: Keys, reading: Reading) -> None:
    for scheme in blocks_in(document.get("annotation_schemes")):
        modernise_scheme(scheme, reading)


def modernise_scheme(scheme: Keys, reading: Reading) -> None:
    if isinstance(scheme.get("label_requirement"), str):
        move(scheme, "label_requirement", scheme, "required", reading)
    requirement = block_at(scheme, "label_requirement")
    move(requirement, "required", scheme, "required", reading)
    if not requirement:
        scheme.pop("label_requirement", None)
