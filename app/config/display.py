"""How an item is shown."""

from .data import DataKeys


class DisplayKeys(DataKeys):
    def shown_fields(self) -> frozenset[str]:
        """The item fields that an annotator sees, which therefore may not change under an answer."""
        return frozenset({self.item_properties.text_key})
