"""The fields of an item that the study itself reads."""

from ..config import StudyConfig

MEMBER_IDS = "bws_item_ids"
"""The field of a best-worst tuple that lists its members' ids, in the order of their letters."""


def seen_fields(config: StudyConfig) -> frozenset[str]:
    return config.seen_fields
