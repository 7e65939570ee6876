"""A typed number."""

from .numeric import Numeric
from .wording import Wording


class Number(Numeric):
    tooltip: Wording | None = None
    """An explanation, shown under the box."""
    placeholder: str = ""
    """A hint inside the empty box."""
