"""With `compare`, a study's items are the pairs of responses to each prompt in its data files."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import combinations
from pathlib import Path
from typing import Any

from ...config import StudyConfig
from ...config.comparing import Compare
from ...formats.cells import as_text
from ...formats.items import ItemRecord, read_data_file
from ...problems import Problem, UserError, Warn, did_you_mean, gathering, refuse_any
from ...schemes.base import Fields
from ...schemes.cells import spelled, unpacked
from ...schemes.pairwise import BOTH_BAD, PROMPT_ID, RESPONSES, SIDES, SYSTEMS, TIE, Pairwise
from ...store.tables.columns import to_json
from ..item_fields import seen_fields
from .blank_items import is_blank

_SHORTEST_TELLING_NAME = 5

Pair = tuple[str, str]


@dataclass
class Prompt:
    file: Path
    line: int
    shown: Fields
    responses: dict[str, Any] = field(default_factory=dict)
    rows: dict[str, Fields] = field(default_factory=dict)
    """Each system's row, without the names and the responses."""


class _Unfit(Exception):
    pass


def read_prompts(config: StudyConfig, compare: Compare, warn: Warn) -> dict[str, Prompt]:
    """The prompts of the data files, by their ids."""
    prompts: dict[str, Prompt] = {}
    problems: list[Problem] = []
    for source in config.data_files:
        with gathering(problems):
            records = read_data_file(source, config.item_properties, warn, shared_ids=True)
            add_rows(prompts, records, source.path, config, compare, problems)
    refuse_any(problems)
    _check_prompts(prompts, config.item_properties.id_key, config.data_files[0].path, warn)
    check_blindness(config, prompts, warn)
    _check_shown(config, prompts)
    return prompts


def make_pairs(
    config: StudyConfig, compare: Compare, prompts: dict[str, Prompt]
) -> Iterator[tuple[str, Fields, Path, int]]:
    """Each pair's id and fields, and where its prompt first stands. The systems are in the order of their names."""
    first_ids: dict[str, str] = {}
    for key, prompt in prompts.items():
        prompt_id = shared_id(first_ids, key, prompt.shown)
        for pair in drawn_pairs(compare, key, prompt):
            yield pair_id(key, pair), pair_fields(config, key, prompt_id, prompt, pair), prompt.file, prompt.line


def shared_id(first_ids: dict[str, str], key: str, shown: Fields) -> str:
    """A file of ready pairs may repeat a prompt under several ids, and intervals must treat those as one."""
    return first_ids.setdefault(to_json(shown), key) if any(shown.values()) else key


def drawn_pairs(compare: Compare, key: str, prompt: Prompt) -> list[Pair]:
    """The pairs to ask about. A sample goes by their ids, so it is the same whenever it is drawn."""
    pairs = sorted(combinations(sorted(prompt.responses), 2), key=partial(pair_id, key))
    return pairs[: compare.pairs_per_prompt]


def pair_fields(config: StudyConfig, key: str, prompt_id: str, prompt: Prompt, pair: Pair) -> dict[str, Any]:
    """A field in which the two rows differ holds both values."""
    _check_names(pair, prompt)
    one, other = (prompt.rows[system] for system in pair)
    fields = {
        name: one.get(name) if one.get(name) == other.get(name) else [one.get(name), other.get(name)]
        for name in {**one, **other}
    }
    fields |= {PROMPT_ID: prompt_id, SYSTEMS: list(pair), RESPONSES: [prompt.responses[name] for name in pair]}
    if (id_key := config.item_properties.id_key) != PROMPT_ID and id_key not in prompt.shown:
        fields[id_key] = pair_id(key, pair)
    return fields


def _check_names(pair: Pair, prompt: Prompt) -> None:
    """An imported vote or a suggestion may name a side or a system, so no name may mean both responses."""
    for system, other_side in zip(pair, SIDES[::-1], strict=True):
        if system == other_side:
            message = (
                f"The system's name '{system}' is also the name of a side, and in the pair of '{pair[0]}' and "
                f"'{pair[1]}' it is the other one. Give the system a longer name, such as 'system-{system}'."
            )
            raise UserError(Problem(message, prompt.file, prompt.line))


def pair_id(prompt: str, systems: Iterable[str]) -> str:
    """Annotators see it, so it spells neither the systems nor the file's id, which may hold their names."""
    digest = hashlib.blake2b(to_json([prompt, *systems]).encode(), digest_size=16).digest()
    return f"pair-{int.from_bytes(digest) % 10**18:018}"


def add_rows(
    prompts: dict[str, Prompt],
    records: Iterable[ItemRecord],
    file: Path,
    config: StudyConfig,
    compare: Compare,
    problems: list[Problem],
) -> None:
    """Put each row's responses under its prompt, or its fault among the `problems`."""
    seen, taken = sorted(seen_fields(config) - {RESPONSES}), {*compare.system_key, *compare.response_key}
    for key, fields, line in records:
        shown = {name: fields.get(name) for name in seen}
        prompt = prompts.setdefault(key, Prompt(file, line, shown))
        rest = {name: value for name, value in fields.items() if name not in taken}
        try:
            if differing := next((name for name in seen if shown[name] != prompt.shown[name]), None):
                raise _Unfit(
                    f"'{differing}' differs from an earlier row of the prompt '{key}', and annotators see it. "
                    "Make the rows agree, or give each prompt its own id."
                )
            for system, response in _responses(compare, fields):
                if system in prompt.responses:
                    raise _Unfit(f"'{system}' has two responses to the prompt '{key}'. Keep one, or rename one.")
                prompt.responses[system], prompt.rows[system] = response, rest
        except _Unfit as fault:
            problems.append(Problem(str(fault), file, line))


def _responses(compare: Compare, fields: Fields) -> Iterator[tuple[str, Any]]:
    """A row's systems with their responses. An empty cell, or a null, is a response that was not given."""
    is_wide = len(compare.response_key) > 1 and not compare.system_key
    missing = [key for key in (*compare.system_key, *compare.response_key) if key not in fields]
    if missing and not (is_wide and len(missing) < len(compare.response_key)):
        hint = did_you_mean(missing[0], fields) or " Add it, or correct the keys under compare."
        raise _Unfit(f"This row has no field '{missing[0]}'.{hint}")
    responses = [fields.get(key) for key in compare.response_key]
    names = [fields[key] for key in compare.system_key] or list(compare.response_key)
    if len(responses) == 1 and not compare.system_key:
        by_system = unpacked(responses[0])
        if not isinstance(by_system, dict):
            raise _Unfit(f"'{names[0]}' does not say whose response it is. Set compare.system_key.")
        names, responses = list(by_system), list(by_system.values())
    elif len(responses) == 1 and isinstance(listed := unpacked(names[0]), list):
        names, responses = listed, unpacked(responses[0])
        if not isinstance(responses, list) or len(responses) != len(names):
            raise _Unfit(f"This row lists {len(names)} systems. List as many responses, in the same order.")
    for name, response in zip(names, responses, strict=True):
        system = as_text(name).strip()
        if system in ("", TIE, BOTH_BAD):
            raise _Unfit(f"A system's name may not be empty, '{TIE}' or '{BOTH_BAD}'. Give it another.")
        if response not in (None, ""):
            yield system, _without_model(response)


def _without_model(response: Any) -> Any:
    """A chat API's messages say which model wrote them. No page shows that, but a step's JSON would hold it."""
    if isinstance(response, list):
        return list(map(_without_model, response))
    if isinstance(response, dict) and "role" in response:
        return {key: value for key, value in response.items() if key != "model"}
    return response


def _check_shown(config: StudyConfig, prompts: dict[str, Prompt]) -> None:
    """A pair is never blank, so a misspelt key would leave people judging responses without their prompt."""
    for name in sorted(config.shown_fields() - {RESPONSES}):
        if all(is_blank(prompt.shown, frozenset([name])) for prompt in prompts.values()):
            first = next(iter(prompts.values()))
            others = {key for row in first.rows.values() for key in row} - {name}
            hint = did_you_mean(name, others) or " Add it to the rows, or take it out of the config."
            raise UserError(Problem(f"The config shows the field '{name}', which no row has.{hint}", first.file))


def _check_titles(config: StudyConfig, systems: set[str]) -> None:
    """A side's title stays in place, so one that names a system would be wrong half of the time."""
    titles = [title for each in config.display_fields if each.key == RESPONSES for title in each.display_options.labels]
    for scheme in config.annotation_schemes:
        if isinstance(scheme, Pairwise):
            titles += [label.shown.plain for label in scheme.labels]
    names = {system.casefold() for system in systems}
    if title := next((title for title in titles if title not in SIDES and title.casefold() in names), None):
        message = f"A side is titled '{title}', which is a system's name. Use titles such as Response A and Response B."
        raise UserError(Problem(message, config.file))


def _check_prompts(prompts: dict[str, Prompt], id_key: str, file: Path, warn: Warn) -> None:
    lone = [prompt for prompt in prompts.values() if len(prompt.responses) < 2]
    if len(lone) == len(prompts):
        message = f"No two responses share a value of '{id_key}', so there is nothing to compare."
        raise UserError(Problem(f"{message} Set id_key to the field that tells the prompts apart.", file))
    if lone:
        message = f"{len(lone):,} of {len(prompts):,} prompts have fewer than two responses in the data files."
        warn(Problem(f"{message} The first is here.", lone[0].file, lone[0].line, "warning"))


def check_blindness(config: StudyConfig, prompts: dict[str, Prompt], warn: Warn) -> None:
    """Neither a side's title nor a response should tell annotators whose it is."""
    _check_titles(config, {system for prompt in prompts.values() for system in prompt.responses})
    for prompt in prompts.values():
        for system, response in prompt.responses.items():
            text = spelled(response).casefold() if len(system) >= _SHORTEST_TELLING_NAME else ""
            if system.casefold() in text and re.search(rf"(?<!\w){re.escape(system.casefold())}(?!\w)", text):
                message = f"The response of '{system}' holds that name, which annotators would see. Edit it out."
                warn(Problem(message, prompt.file, prompt.line, "warning"))
                return
