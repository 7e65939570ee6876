"""Something to read. It takes no answer."""

from typing import ClassVar

from .base import Scheme
from .wording import Wording


class PureDisplay(Scheme):
    description: Wording = Wording()
    """The heading, or the whole text."""
    labels: tuple[Wording, ...] = ()
    """Paragraphs to show under it."""
    allow_html: bool | None = None
    """Whether these texts are HTML. By default, each is treated as HTML if it contains an HTML element."""

    takes_answer: ClassVar[bool] = False
