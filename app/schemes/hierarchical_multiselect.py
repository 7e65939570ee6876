"""Any number of labels out of a tree. The empty list is the answer "none of these"."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pydantic import Field, field_validator

from ..problems import did_you_mean
from ..section import Mistake, Whole
from .base import InvalidAnswer, Scheme, Value, check_count, first_few
from .cells import list_cell, quoted
from .keys import FOCUS
from .labels import MAX_LABELS
from .variables import Kind, Observation, Variable
from .wording import Wording

SHORT_TREE = 25  # rows
_NODE_KEYS = ("name", "tooltip", "renamed_from")

Path = tuple[str, ...]


@dataclass(frozen=True)
class Node:
    name: str
    """The stored value: the node's own text, or its whole path if that text stands twice in the tree."""
    path: Path
    tooltip: Wording
    renamed_from: str | None


class Hierarchy(Scheme):
    taxonomy: dict[str, Any] | list[Any]
    """The tree of labels, as nested blocks that end in lists. A list holds names, or blocks with `name`, `children`,
    `tooltip` and `renamed_from`. Labels at any level can be chosen."""
    auto_select_children: bool = False
    """Ticking a node ticks all below it. The annotator may then untick some."""
    auto_select_parent: bool = False
    """Add the ancestors of each chosen label to the answer. They do not count towards the limits."""
    show_search: bool = False
    """Offer a box that filters the tree."""
    expand_depth: Whole | None = Field(None, ge=0)
    """How many levels are unfolded at first. By default, as many as keep the tree short."""
    min_selections: Whole = Field(0, ge=0)
    """The minimum number of labels in an answer. To make the annotator answer at all, also set `required`."""
    max_selections: Whole | None = Field(None, ge=1)
    """The most labels in an answer."""
    tooltips: dict[str, Wording] = Field(default_factory=dict)
    """Maps a label's name to an explanation that is shown under it."""

    @field_validator("taxonomy", mode="before")
    @classmethod
    def _is_a_tree(cls, taxonomy: Any) -> Any:
        if not isinstance(taxonomy, dict | list) or not taxonomy:
            raise ValueError("write a block with a key for each top label, and under each a block or a list")
        return taxonomy

    @cached_property
    def nodes(self) -> dict[str, Node]:
        """By name, each before its children."""
        written = list(_walk(self.taxonomy, ()))
        uses = Counter(path[-1] for path, _ in written)
        nodes = {}
        for path, block in written:
            name = path[-1] if uses[path[-1]] == 1 else " > ".join(path)
            tooltip = block.get("tooltip") or self.tooltips.get(name) or self.tooltips.get(path[-1], "")
            nodes[name] = Node(name, path, Wording(tooltip), block.get("renamed_from"))
        return nodes

    @cached_property
    def children(self) -> dict[Path, list[Node]]:
        """By the parent's path, which for the top nodes is empty."""
        found: dict[Path, list[Node]] = {}
        for node in self.nodes.values():
            found.setdefault(node.path[:-1], []).append(node)
        return found

    @property
    def open_depth(self) -> int:
        if self.expand_depth is not None:
            return self.expand_depth
        depths = sorted(len(node.path) for node in self.nodes.values())
        return max(0, depths[SHORT_TREE] - 2) if len(depths) > SHORT_TREE else depths[-1]

    @property
    def offers_none(self) -> bool:
        return not self.min_selections

    def renames(self) -> dict[str, str]:
        return {node.renamed_from: name for name, node in self.nodes.items() if node.renamed_from}

    def parse(self, raw: Any) -> list[str]:
        if not isinstance(raw, list):
            raise InvalidAnswer("answer_not_a_list")
        chosen = {self._known(name).path for name in raw}
        implied = {path[:depth] for path in chosen for depth in range(1, len(path)) if self.auto_select_parent}
        check_count(len(chosen - implied), self.min_selections, self.max_selections)
        return [name for name, node in self.nodes.items() if node.path in chosen or node.path in implied]

    def _known(self, raw: Any) -> Node:
        if isinstance(raw, str) and raw in self.nodes:
            return self.nodes[raw]
        namesakes = [name for name, node in self.nodes.items() if node.path[-1] == raw]
        raise InvalidAnswer("answer_unknown_label", label=quoted(raw), labels=first_few(namesakes or self.nodes))

    def from_cell(self, cell: str) -> Any:
        return list_cell(cell, self.nodes)

    def shortcuts(self) -> dict[str, str | None]:
        return {FOCUS: None} if self.show_search else {}

    def variables(self) -> tuple[Variable, ...]:
        return (Variable(self.name, Kind.SET, tuple(self.nodes)),)

    def observe(self, value: Value) -> Iterator[tuple[Variable, Observation]]:
        yield self.variables()[0], frozenset(value)

    def mistakes(self) -> Iterator[Mistake]:
        yield from super().mistakes()
        paths = Counter(path for path, _ in _walk(self.taxonomy, ()))
        for path, times in paths.items():
            at = ("taxonomy", *path)
            if not path[-1]:
                yield Mistake("A label in the taxonomy is empty. Name it, or remove it.", at)
            elif times > 1:
                yield Mistake(f"'{path[-1]}' stands twice under one parent. Remove or rename one.", at)
        if not 0 < len(paths) <= MAX_LABELS:
            yield Mistake(f"The taxonomy has {len(paths):,} labels. List from 1 to {MAX_LABELS:,}.", ("taxonomy",))
        elif self.min_selections > min(self.max_selections or len(paths), len(paths)):
            yield Mistake("No answer can hold that many labels. Lower min_selections.", ("min_selections",))
        for old, new in self.renames().items():
            if old in self.nodes:
                message = f"'{old}' is still a label, so '{new}' cannot be its new name. Remove one of them."
                yield Mistake(message, ("taxonomy", *self.nodes[new].path))
        known = {*self.nodes, *(path[-1] for path in paths)}
        for name in self.tooltips.keys() - known:
            message = (
                f"'{name}' is not a label here, so this has no effect.{did_you_mean(name, known) or ' Remove it.'}"
            )
            yield Mistake(message, ("tooltips", name), "warning")


def _walk(tree: Any, above: Path) -> Iterator[tuple[Path, dict[str, Any]]]:
    """Each node's path, and what its block says if it is written as one."""
    if isinstance(tree, list):
        for entry in tree:
            yield from _walk(entry, above)
    elif not isinstance(tree, dict):
        yield (*above, str(tree).strip()), {}
    elif "name" in tree and all(isinstance(tree[key], str) and key in _NODE_KEYS for key in tree.keys() - {"children"}):
        path = (*above, tree["name"].strip())
        yield path, tree
        yield from _walk(tree.get("children", []), path)
    else:
        for name, below in tree.items():
            yield (*above, name.strip()), {}
            yield from _walk(below, (*above, name.strip()))
