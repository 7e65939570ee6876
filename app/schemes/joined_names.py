"""Reads names that were joined by commas, as Potato saves them."""

from collections.abc import Collection


def split_names(cell: str, names: Collection[str]) -> list[str]:
    """A name may hold commas itself, so the longest known name wins. What is unknown is kept, for `parse` to report."""
    parts = cell.split(",") if cell.strip() else []
    reach = 1 + max((name.count(",") for name in names), default=0)
    found = []
    start = 0
    while start < len(parts):
        ends = range(min(start + reach, len(parts)), start, -1)
        end = next((end for end in ends if ",".join(parts[start:end]).strip() in names), start + 1)
        found.append(",".join(parts[start:end]).strip())
        start = end
    return found
