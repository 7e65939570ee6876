"""The pages before and after annotation."""

from collections.abc import Iterator
from functools import cached_property
from typing import Literal

from ..schemes.form import form_mistakes
from ..schemes.registry import AnyScheme
from ..section import Mistake, Name, Section

PhaseType = Literal["consent", "prestudy", "instructions", "training", "annotation", "poststudy", "end"]


class Phase(Section):
    name: Name
    """The page's key in exports."""
    type: PhaseType
    """The kind of page. The default is the page's name. An `end` page is shown to people who have finished."""
    title: str = ""
    """The page's heading."""
    content: str = ""
    """Markdown or HTML, shown above the questions."""
    annotation_schemes: tuple[AnyScheme, ...] = ()
    """The questions on the page."""
    file: str | None = None
    """A JSON, JSONL or YAML file of more questions, or a Markdown or HTML file of content."""
    instruments: tuple[str, ...] = ()
    """Built-in questionnaires, asked first. There is one: `demographics`."""

    @property
    def is_survey(self) -> bool:
        return self.type in ("prestudy", "poststudy")

    def mistakes(self) -> Iterator[Mistake]:
        yield from form_mistakes(self.annotation_schemes, "annotation_schemes")
        for index, scheme in enumerate(self.annotation_schemes):
            if scheme.turn_level:
                yield Mistake("A page has no conversation. Remove turn_level.", ("annotation_schemes", index))
        if self.type not in ("training", "annotation") and not (self.content or self.annotation_schemes or self.file):
            yield Mistake(f"The page '{self.name}' is empty. Give it a file, content or annotation_schemes.")


class PhaseKeys(Section):
    phases: tuple[Phase, ...] = (Phase(name="annotation", type="annotation"),)
    """The pages in order: a list, or a block of named pages with an `order`."""

    @cached_property
    def pages_before(self) -> tuple[Phase, ...]:
        return self.phases[: self._annotation_index]

    @cached_property
    def pages_after(self) -> tuple[Phase, ...]:
        return tuple(page for page in self.phases[self._annotation_index + 1 :] if page.type != "end")

    @cached_property
    def end_pages(self) -> tuple[Phase, ...]:
        return tuple(page for page in self.phases if page.type == "end")

    @property
    def _annotation_index(self) -> int:
        return [page.type for page in self.phases].index("annotation")

    def mistakes(self) -> Iterator[Mistake]:
        yield from super().mistakes()
        names = [page.name for page in self.phases]
        for index, page in enumerate(self.phases):
            if names.index(page.name) < index:
                yield Mistake(f"Two pages are named '{page.name}'. Rename one.", ("phases", index))
            elif page.type in ("consent", "training") and index > self._annotation_index:
                yield Mistake(f"'{page.name}' comes after annotation. Move it before.", ("phases", index))
