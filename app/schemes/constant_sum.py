"""A fixed number of points shared among the labels, typed in."""

from typing import Literal

from .soft_label import SoftLabel


class ConstantSum(SoftLabel):
    show_distribution_chart: bool = False
    """Draw the distribution as it is entered."""
    input_type: Literal["number", "slider"] = "number"
    """`slider` adds a slider to each label's box."""

    @property
    def script(self) -> str:
        return "soft_label"
