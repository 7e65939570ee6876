"""One label out of a drop-down list."""

from typing import ClassVar

from .choices import SingleChoice
from .keys import FOCUS


class Select(SingleChoice):
    typed_digits: ClassVar[bool] = True

    def shortcuts(self) -> dict[str, str | None]:
        """A closed list cannot show a key for each label, so it has those that the config fixes, or one for itself."""
        fixed = super().shortcuts()
        return fixed if any(fixed.values()) else {FOCUS: None}
