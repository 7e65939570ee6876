"""Blind comparison of systems' responses, and what the questions must be like for the sides to be shuffled."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from ..problems import did_you_mean
from ..schemes.base import Scheme
from ..schemes.conditions import Condition, one_or_more
from ..schemes.form import answerable
from ..schemes.pairwise import RESPONSES, SIDES, SYSTEMS, Pairwise
from ..section import Mistake, Name, Section, Whole

Keys = Annotated[tuple[Name, ...], BeforeValidator(one_or_more, json_schema_input_type=str | list[str])]

_OTHER_SIDE = {"_a": "_b", "_A": "_B"}
_THING = r"(?i:response|reply|answer|model|system|assistant|output|summary|translation|completion|side)"
_SIDE = re.compile(
    rf"\b{_THING} [AB12]\b|\b(?i:left|first|second|right-hand|left-hand) (?i:response|reply|output|side)\b"
    r"|\b(?i:on the (left|right))[?.]|\b[AB] (?i:is|was) (?i:better|worse)\b|\b(?i:is|was|does|than) [AB]( ?\?|$)"
)


class Compare(Section):
    response_key: Keys
    """The field that holds a response, a list of them, or a map from system to response. Or one field for each
    response."""
    system_key: Keys = ()
    """The field or fields with the systems' names. By default, the names are the map's keys or the fields' names."""
    pairs_per_prompt: Whole | None = Field(None, ge=1)
    """Ask about only this many pairs for each prompt, chosen at random. By default, every pair is asked about."""
    per_side: tuple[tuple[Name, Name], ...] = ()
    """Pairs of schemes that ask one question about response A and about B. Answers are credited to the right system."""

    def mistakes(self) -> Iterator[Mistake]:
        if not self.response_key:
            yield Mistake("response_key is empty. Name the field that holds the responses.", ("response_key",))
        elif self.system_key and len(self.system_key) != len(self.response_key):
            yield Mistake("List one field in system_key for each in response_key.", ("system_key",))


def comparison_mistakes(compare: Compare, schemes: Sequence[Scheme], displayed: frozenset[str]) -> Iterator[Mistake]:
    """What would show a system's name, or would be stored against the wrong response once the sides are shuffled."""
    pairwise = [scheme for scheme in schemes if isinstance(scheme, Pairwise)]
    seen = displayed.union(*(scheme.item_fields() for scheme in schemes))
    if not pairwise:
        yield Mistake("compare needs a question. Add a scheme with `annotation_type: pairwise`.", ("compare",))
    elif RESPONSES not in seen:
        yield Mistake(
            f"Nothing shows the responses. Add `items_key: {RESPONSES}` to '{pairwise[0].name}'.", ("compare",)
        )
    for name in sorted(seen & {SYSTEMS, *compare.system_key}):
        yield Mistake(f"The field '{name}' names the systems, so annotators may not see it. Take it out.", ("compare",))
    for name in sorted(seen & set(compare.response_key) - {RESPONSES}):
        yield Mistake(f"The field '{name}' goes into the pair '{RESPONSES}'. Show that in its place.", ("compare",))
    for name in sorted(seen):
        if name[-2:] in _OTHER_SIDE and (other := name[:-2] + _OTHER_SIDE[name[-2:]]) in seen:
            message = f"The fields '{name}' and '{other}' would stay in place when the responses change sides."
            yield Mistake(
                f"{message} Make each a part of its response, or rename them if they have no side.", ("compare",)
            )
    asked = answerable(schemes)
    yield from _twin_mistakes(compare.per_side, asked)
    twins = {name for pair in compare.per_side for name in pair}
    for index, scheme in enumerate(schemes):
        for message in _scheme_faults(scheme, asked, twins):
            yield Mistake(f"'{scheme.name}' {message}", ("annotation_schemes", index))


def _twin_mistakes(per_side: Sequence[tuple[str, str]], asked: Mapping[str, Scheme]) -> Iterator[Mistake]:
    listed = [name for pair in per_side for name in pair]
    for index, pair in enumerate(per_side):
        at = ("compare", "per_side", index)
        if unknown := next((name for name in pair if name not in asked), None):
            yield Mistake(f"There is no scheme '{unknown}'.{did_you_mean(unknown, asked) or ' Name one.'}", at)
        elif any(listed.count(name) > 1 for name in pair):
            yield Mistake("A scheme stands twice in per_side. Give each side a scheme of its own.", at)
        elif any(isinstance(asked[name], Pairwise) or asked[name].companions() for name in pair):
            yield Mistake("per_side takes no pairwise scheme, and none with a second box. Take it out.", at)
        elif any(asked[name].turn_level for name in pair):
            yield Mistake(
                "turn_level asks about the prompt's turns, which have no side. Remove it from both schemes.", at
            )
        elif _settings(asked[pair[0]]) != _settings(asked[pair[1]]):
            yield Mistake(f"'{pair[0]}' and '{pair[1]}' may differ only in name and description. Make them alike.", at)


def _settings(scheme: Scheme) -> dict[str, Any]:
    return scheme.model_dump(exclude={"name", "description"})


def _scheme_faults(scheme: Scheme, asked: Mapping[str, Scheme], twins: set[str]) -> Iterator[str]:
    if isinstance(scheme, Pairwise):
        yield from _pairwise_faults(scheme)
    elif RESPONSES in scheme.item_fields():
        yield f"reads '{RESPONSES}', whose order differs between annotators. Ask it in a study without compare."
    elif scheme.takes_answer and scheme.name not in twins and (words := _side_named(scheme)):
        yield (
            f"speaks of a side ('{words}'), and the sides differ between annotators. Make it a pairwise scheme, "
            "or ask it of both sides and list the two schemes in compare.per_side."
        )
    for condition in scheme.display_logic.show_when if scheme.display_logic else ():
        if condition.scheme in twins or not _treats_sides_alike(condition, asked.get(condition.scheme)):
            yield (
                f"is shown for one side of '{condition.scheme}' only, and the sides differ between annotators. "
                "Use a condition that holds for both, such as `value: [A, B]`."
            )


def _pairwise_faults(scheme: Pairwise) -> Iterator[str]:
    if tuple(label.name for label in scheme.labels) != SIDES:
        yield "must keep the labels A and B. Use displayed_label, allow_tie, allow_both_bad or `mode: scale`."
    if scheme.items_key not in (None, RESPONSES):
        yield f"would show a pair that is not shuffled. Write `items_key: {RESPONSES}`."
    scale = scheme.scale
    steps = (scale.max - scale.min) / scale.step if scale.step > 0 else 0
    if scheme.mode == "scale" and (scale.min != -scale.max or abs(steps - round(steps)) > 1e-9):
        yield "needs a scale that is the same from both ends, such as -3 to 3 in steps of 1. Change it."
    for dimension in scheme.dimensions:
        if found := _SIDE.search(dimension.description.plain if dimension.description else ""):
            yield f"has a dimension that speaks of a side ('{found[0]}'). Ask which response is better in it."


def _side_named(scheme: Scheme) -> str | None:
    """The words that name a side, as far as English wording shows it."""
    labels = [label for variable in scheme.variables() for label in variable.labels]
    parts = [variable.part for variable in scheme.variables() if variable.part]
    for names in (labels, parts):
        folded = {name.casefold() for name in names}
        if (folded >= {"a", "b"} and "c" not in folded) or folded >= {"left", "right"}:
            return ", ".join(names[:2])
    shown = [label.shown.plain for label in getattr(scheme, "labels", ()) if hasattr(label, "shown")]
    ends = [str(getattr(scheme, key, None) or "") for key in ("min_label", "max_label")]
    texts = (text.replace("_", " ") for text in (scheme.description.plain, *labels, *parts, *shown, *ends))
    return next((found[0] for found in map(_SIDE.search, texts) if found), None)


def _treats_sides_alike(condition: Condition, watched: Scheme | None) -> bool:
    if not isinstance(watched, Pairwise) or any(condition.mistakes()) or watched.scale.step <= 0:
        return True
    values: Sequence[Any] = SIDES
    if watched.mode == "scale":
        count = min(round((watched.scale.max - watched.scale.min) / watched.scale.step), 10_000)
        values = [watched.scale.min + place * watched.scale.step for place in range(count + 1)]
    return all(condition.holds(value) == condition.holds(watched.mirrored(value)) for value in values)
