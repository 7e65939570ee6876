"""A video player among the questions. It takes no answer."""

from typing import ClassVar, Self

from ..section import Name
from .base import Fields, Scheme
from .placeholders import fields_in, filled


class Video(Scheme):
    video_path: Name = "{{video_url}}"
    """An address or a file in the media folder. `{{FIELD}}` takes it from the item."""
    controls: bool = True
    """Show the player's buttons."""
    autoplay: bool = False
    """Start at once. Browsers may insist on `muted` too."""
    loop: bool = False
    """Start again at the end."""
    muted: bool = False
    """Start without sound."""

    takes_answer: ClassVar[bool] = False

    def item_fields(self) -> frozenset[str]:
        return frozenset(fields_in(self.video_path))

    def for_item(self, fields: Fields) -> Self:
        return self.model_copy(update={"video_path": filled(self.video_path, fields)})
