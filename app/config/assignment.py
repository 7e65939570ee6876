"""Who labels what."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from ..section import Mistake, Name, Section, Whole, left_off


def _unlimited(value: Any) -> Any:
    return None if str(value) == "-1" else value


Limit = Annotated[Annotated[Whole, Field(ge=1, le=10**9)] | None, BeforeValidator(_unlimited)]
Quota = Annotated[Whole, Field(ge=1, le=1000)]
FoldedName = Annotated[str, AfterValidator(str.casefold)]  # as at the login form


class OverlapSample(Section):
    fraction: float = Field(gt=0, le=1)
    """The share of items in the sample."""
    count: Quota
    """How many annotators label each item in the sample."""
    stratify_by: Name | None = None
    """An item field to stratify by. The same fraction is sampled for each of its values."""
    seed: Whole | None = None
    """The random seed for the sample. The default is `random_seed`."""


class Adaptive(Section):
    enabled: bool = False
    """Ask for more answers on items where annotators disagree. Agreement leaves the additional answers out."""
    disagreement_threshold: float = Field(0.5, ge=0, lt=1)
    """Ask for more if an item's answers to any scheme differ by more than this, from 0 (identical) to 1 (opposite)."""
    boost_to: Quota = 3
    """The total number of annotators for an item that passes the threshold."""

    def mistakes(self) -> Iterator[Mistake]:
        return left_off(self)


class ItemQuota(Section):
    default: Annotated[Quota | None, BeforeValidator(_unlimited)] = None
    """How many annotators label each item. If unset or -1, everyone gets every item."""
    overlap_sample: OverlapSample | None = None
    """More annotators on a random sample, to measure agreement cheaply."""
    adaptive: Adaptive = Adaptive()
    """More annotators for items on which the first ones disagree."""

    def mistakes(self) -> Iterator[Mistake]:
        raised = {
            ("overlap_sample", "count"): self.overlap_sample and self.overlap_sample.count,
            ("adaptive", "boost_to"): self.adaptive.enabled and self.adaptive.boost_to,
        }
        for at, count in raised.items():
            if count and (self.default is None or count <= self.default):
                yield Mistake(f"{'.'.join(at)} adds nobody. Set default to less than {count}.", at)


def _with_default(value: Any) -> Any:
    return {"default": value} if isinstance(value, str) else value


class AnnotatorQuota(Section):
    default: Limit = None
    """The item limit for anyone not named below. It overrides `max_annotations_per_user`."""
    by_user: dict[FoldedName, Limit] = Field(default_factory=dict)
    """Maps an annotator's name to their item limit."""
    by_user_role: dict[str, Limit] = Field(default_factory=dict)
    """Maps a role in `user_roles` to its item limit."""


class InstanceReclaim(Section):
    enabled: bool = True
    """Return an idle annotator's unfinished items to the queue."""
    timeout_hours: float = Field(1, gt=0)
    """How many hours an annotator can be idle before their items return to the queue."""


class AssignmentKeys(Section):
    num_annotators_per_item: Annotated[ItemQuota, BeforeValidator(_with_default)] = ItemQuota()
    """How many annotators label each item (its quota). Give a number, or a block for more control."""
    max_annotations_per_user: Limit = None
    """The most items that one annotator gets in each round. If unset or -1, there is no limit."""
    per_annotator_quota: AnnotatorQuota = AnnotatorQuota()
    """Different item limits for particular annotators or roles."""
    user_roles: dict[FoldedName, str] = Field(default_factory=dict)
    """Maps each annotator to a role that you name, for use in `per_annotator_quota`. These roles grant no access."""
    assignment_strategy: Literal["fixed_order", "random", "least_annotated"] = "fixed_order"
    """The order in which items are handed out."""
    random_seed: Whole = 0
    """The random seed, which makes the `random` order reproducible."""
    instance_reclaim: InstanceReclaim = InstanceReclaim()
    """What happens to abandoned items."""
    allow_skip: bool = True
    """Let annotators pass an item on to someone else."""
    skip_reason_required: bool = False
    """Require a reason for skipping an item."""

    @property
    def adaptive(self) -> Adaptive | None:
        adaptive = self.num_annotators_per_item.adaptive
        return adaptive if adaptive.enabled else None

    def limit_for(self, annotator: str) -> int | None:
        """How many items this annotator may answer in a round."""
        quota, name = self.per_annotator_quota, annotator.casefold()
        usual = quota.default or self.max_annotations_per_user
        return quota.by_user.get(name, quota.by_user_role.get(self.user_roles.get(name, ""), usual))
