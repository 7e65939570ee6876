"""Who settles disagreements, and which."""

from collections.abc import Iterator

from pydantic import Field

from ..section import Mistake, Name, Section, Whole
from .assignment import AssignmentKeys


class Adjudication(Section):
    enabled: bool = False
    """Queue items with low agreement, except under `aggregation: distribution`. If false, only unresolved votes are
    queued."""
    adjudicator_users: tuple[Name, ...] = ()
    """The accounts that may adjudicate, besides admins. They need a password: see `dissensus user`."""
    min_annotations: Whole = Field(2, ge=1)
    """How many answers an item needs before it is queued."""
    require_fully_annotated: bool = False
    """Also wait until the item has all of its `num_annotators_per_item`."""
    agreement_threshold: float = Field(0.75, ge=0, le=1)
    """Queue an item if its agreement is below this, from 0 (opposite answers) to 1 (identical answers)."""
    show_all_items: bool = False
    """Also queue the items on which annotators agree."""
    show_annotator_names: bool = True
    """Show who gave each answer."""
    show_timing_data: bool = True
    """Show the time that each annotator took."""
    show_agreement_scores: bool = True
    """Show each item's agreement. The queue is ordered by it either way."""
    fast_decision_warning_ms: Whole = Field(2000, ge=0)
    """Where times are shown, highlight answers that took fewer milliseconds than this. 0 turns that off."""
    require_confidence: bool = True
    """A decision must say how sure the adjudicator is: low, medium or high."""
    require_notes_on_override: bool = False
    """Require a written reason, not just a tag, for a decision that no annotator gave or that overturns their vote."""
    error_taxonomy: tuple[Name, ...] = (
        "ambiguous_text",
        "guideline_gap",
        "annotator_error",
        "edge_case",
        "subjective_disagreement",
        "other",
    )
    """Tags for the cause of a disagreement."""

    def mistakes(self) -> Iterator[Mistake]:
        if self.adjudicator_users and not self.enabled:
            message = "Split items are not queued for these adjudicators until you add `enabled: true`."
            yield Mistake(message, ("adjudicator_users",), "warning")
        for index, tag in enumerate(self.error_taxonomy):
            if self.error_taxonomy.index(tag) < index:
                yield Mistake(f"The tag '{tag}' stands twice. Remove one.", ("error_taxonomy", index))


class AdjudicationKeys(AssignmentKeys):
    adjudication: Adjudication = Adjudication()
    """The adjudication queue."""

    def mistakes(self) -> Iterator[Mistake]:
        yield from super().mistakes()
        wanted = self.num_annotators_per_item
        if self.adjudication.require_fully_annotated and wanted.default is None:
            message = "require_fully_annotated has no effect without a quota. Set num_annotators_per_item."
            yield Mistake(message, ("adjudication", "require_fully_annotated"), "warning")
        least = self.adjudication.min_annotations
        raised = wanted.overlap_sample or self.adaptive
        if self.adjudication.enabled and wanted.default and wanted.default < least and not raised:
            message = f"Items with their {wanted.default} annotators are never queued, as min_annotations is {least}."
            yield Mistake(f"{message} Lower it.", ("adjudication", "min_annotations"), "warning")
