"""Refuses to put a study before annotators who would not see its items.

Loading the items does not ask this, because labels that were given elsewhere can be imported without their texts.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path

from ...config import StudyConfig
from ...config.near_misses import near_miss
from ...formats.items import ItemRecord, read_data_file
from ...formats.tables import list_names
from ...problems import Problem, UserError, did_you_mean, refuse_any
from ...schemes.base import Fields
from ...store.tables.columns import to_json


def visible_fields(config: StudyConfig) -> frozenset[str]:
    """Those of the display, and those that a question shows, such as the two texts of a pair."""
    return config.shown_fields().union(*(scheme.shown_fields() for scheme in config.annotation_schemes))


def is_blank(fields: Fields, visible: frozenset[str]) -> bool:
    for name in visible:
        value = fields.get(name)
        if value.strip() if isinstance(value, str) else value not in (None, [], {}):
            return False
    return True


def refuse(config: StudyConfig) -> None:
    """Raises `UserError` for each data file that would not be shown. Of a sound one, it reads one item."""
    if config.compare:  # its items are not the files' rows, and making the pairs checks those
        return
    names, problems = config.item_properties, list[Problem]()
    for source in config.data_files:
        with suppress(UserError):  # loading reports a file that cannot be read
            records = read_data_file(source, names, lambda _: None)
            problems += _problems(config, source.path, records)
    refuse_any(problems)


def _problems(config: StudyConfig, file: Path, records: Iterator[ItemRecord]) -> Iterator[Problem]:
    if (first := next(records, None)) is None:
        return
    visible = visible_fields(config)
    unshown = first.fields.keys() - visible - {config.item_properties.id_key}
    misspelt = {name: meant for name in visible - first.fields.keys() if (meant := near_miss(name, unshown))}
    shows_any = False
    for record in chain([first], records):
        shows_any = shows_any or not is_blank(record.fields, visible)
        misspelt = {name: meant for name, meant in misspelt.items() if name not in record.fields}
        if shows_any and not misspelt:
            return
    if not shows_any:
        yield Problem(_nothing_shown(config, first.fields), file, first.line)
        return
    for name, meant in sorted(misspelt.items()):
        message = f"The config shows the field '{name}', which no item in this file has. Did you mean '{meant}'?"
        yield Problem(f"{message} Correct the config, or take the field out of it.", file, first.line)


def _nothing_shown(config: StudyConfig, first: Fields) -> str:
    """Other fields are never shown unasked, since one of them may hold the right answer or a person's name."""
    shown, id_key = sorted(config.shown_fields()), config.item_properties.id_key
    start = "Annotators would see nothing of the items in this file"
    if not shown:
        return f"{start}, as html_layout names no field. Put " + "{{" + config.item_properties.text_key + "}} in it."
    start += f", as none has any {list_names(shown)}."
    others = [name for name in first if name != id_key and name not in shown]
    if not others:
        return f"{start} Add the texts to the file, or show the ids with `text_key: {id_key}`."
    listed = ", ".join(f"{{key: {to_json(name)}}}" for name in others[:10])
    several = f" Set text_key to one of its fields, or show several with `instance_display: {{fields: [{listed}]}}`."
    return start + (did_you_mean(shown[0], others) or several)
