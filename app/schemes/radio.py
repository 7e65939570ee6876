"""One label out of a list."""

from typing import ClassVar

from .choices import SingleChoice


class Radio(SingleChoice):
    horizontal: bool = False
    """Lay the labels out in a row."""

    clearable: ClassVar[bool] = True
