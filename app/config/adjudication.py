"""Who settles disagreements, and which."""

from ..section import Name, Section


class Adjudication(Section):
    enabled: bool = False
    """Offer the adjudication queue."""
    adjudicator_users: tuple[Name, ...] = ()
    """The accounts that may adjudicate."""


class AdjudicationKeys(Section):
    adjudication: Adjudication = Adjudication()
    """The adjudication queue."""
