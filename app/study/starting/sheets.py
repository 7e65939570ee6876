"""Finds which sheets and columns of a user's file hold the items, their ids and their labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...formats.cells import as_text, number_in
from ...formats.headers import counts_up, fold
from ...formats.items import made_id, unwrapped
from ...formats.labels import names
from ...formats.tables import list_names, read_records
from ...formats.total_rows import SHEET_SUFFIXES, without_totals
from ...formats.workbooks import visible_sheets
from ...problems import Problem, UserError, did_you_mean
from .config_text import Comparison, Outline
from .media_folders import common_folder, is_media

_IDS = ("id", "uid", "uuid", *(name for name in names.ITEM if name.endswith("_id")))
_TEXTS = ("text", "sentence", "content", "tweet", "post", "utterance", "message", "body", "passage", "review")
_EXPECTED = (*_IDS, *_TEXTS, *names.TEXT, "comment", "label")
_TOGETHER = (
    ("premise", "hypothesis"),
    ("sentence1", "sentence2"),
    ("text_a", "text_b"),
    ("prompt", "response_a", "response_b"),
    ("prompt", "response"),
)
_PROMPTS = ("prompt", "question", "instruction", "query", "input")
_PROMPT_IDS = ("prompt_id", "question_id", "query_id", *_IDS)
_SYSTEMS = ("system", "model", "system_name", "model_name", "model_id", "generator")
_RESPONSES = ("response", "output", "completion", "answer", "reply", "generation")
_READY_PAIRS = (("model_a", "model_b"), ("system_a", "system_b"))
_LABELS = ("label", "gold", "gold_label", "class", "sentiment", "category")
_MOST_LABELS = 12


@dataclass(frozen=True)
class _Sheet:
    name: str | None
    columns: list[str]
    rows: list[dict[str, Any]]

    def texts(self, column: str) -> list[str]:
        return [as_text(row.get(column)).strip() for row in self.rows]

    def named(self, wanted: Sequence[str]) -> list[str]:
        """The columns with one of these names that hold anything, in the order of the names."""
        return [own for name in wanted for own in self.columns if fold(own) == fold(name) and any(self.texts(own))]

    def ids(self, columns: Sequence[str]) -> list[str]:
        """What `id_from` would make of each row."""
        return [made_id([row.get(name) for name in columns]) for row in self.rows]


def outline_of(path: Path, shown: Sequence[str], id_column: str | None, sheet_names: Sequence[str]) -> Outline:
    """What the user has not chosen is guessed, and the outline's notes say how."""
    expected = (*shown, *filter(None, [id_column]), *_EXPECTED)
    is_workbook = path.suffix.lower() == ".xlsx" and path.is_file()
    if sheet_names and not is_workbook:
        raise UserError(Problem("Only an xlsx workbook has sheets. Leave out --sheet.", path))
    visible = visible_sheets(path) if is_workbook else []
    sheets, unread = _read_all(path, [*dict.fromkeys(sheet_names or visible)] or [None], expected)
    main = max(sheets, key=lambda sheet: (bool(sheet.named(shown or _TEXTS)), len(sheet.rows)))
    shown = [_column(main, name, path) for name in shown]
    id_column = id_column and _column(main, id_column, path)
    comparison = _comparison(main, shown, id_column)
    shown = shown or (main.named(_PROMPTS)[:1] if comparison else _shown(main, path))
    taken = sheets if sheet_names else _with_more_items(main, sheets, shown)
    table = _Sheet(None, main.columns, [row for sheet in taken for row in _items(sheet, shown[0], path)])

    outline = Outline(path.stem, path.name, id_column or "id", shown)
    if len(visible) > 1 or sheet_names:
        outline.sheets = [sheet.name for sheet in taken if sheet.name]
        left = [name for name in visible if name not in outline.sheets]
        rest = f" Left out: {list_names(left)}. To choose, repeat --sheet." if left else ""
        outline.notes += [f"Sheets: {list_names(outline.sheets)}.{rest}", *unread]
    outline.notes.append(f"Annotators see: {list_names(shown)}. To choose, repeat --text-column.")
    if comparison:
        outline.comparison = comparison
        outline.notes += [
            f"They compare responses from {list_names(comparison.responses)} in pairs, without the names in "
            f"{list_names(comparison.systems)}. Each pair is an item.",
            "For a study that is no blind comparison, name the responses with --text-column too.",
        ]
    if id_column:
        outline.notes.append(f"Ids: the column '{id_column}'.")
    elif comparison and len(comparison.systems) == 1:
        _choose_prompt_ids(table, outline, comparison)
    else:
        _choose_ids(table, outline)
    used = (*shown, outline.id_key, *(comparison.responses if comparison else ()))
    if hidden := [name for name in table.columns if name not in used]:
        outline.notes.append(f"Kept with each item, and not shown: {list_names(hidden)}.")
    if not comparison:
        _choose_labels(table, outline)
    files = [text for name in shown for text in table.texts(name) if _is_file(text, path.parent)]
    outline.media_directory = common_folder([text.removeprefix("./") for text in files]) if files else None
    return outline


def _read_all(path: Path, sheet_names: Sequence[str | None], expected: Sequence[str]) -> tuple[list[_Sheet], list[str]]:
    """The sheets that have rows, and why others could not be read. A sheet of notes need not be a table."""
    sheets, errors = [], []
    for name in sheet_names:
        try:
            records = unwrapped(read_records(path, expected, None, lambda _: None, name), _IDS)
            rows = [row for _, row in records]
        except UserError as error:
            errors.append(error)
            continue
        if rows:
            sheets.append(_Sheet(name, list(dict.fromkeys(column for row in rows for column in row)), rows))
    if not sheets:
        raise errors[0] if errors else UserError(Problem("This file has no rows under a header. Add some.", path))
    return sheets, [f"A sheet could not be read: {error.problems[0]}" for error in errors]


def _items(sheet: _Sheet, text_key: str, path: Path) -> list[dict[str, Any]]:
    if path.suffix.lower() not in SHEET_SUFFIXES:
        return sheet.rows
    ids = sheet.named(_IDS)
    records = without_totals(enumerate(sheet.rows), [*ids, ""][0], text_key, path, lambda _: None, makes_ids=not ids)
    return [row for _, row in records]


def _column(sheet: _Sheet, name: str, path: Path) -> str:
    if found := [name] if name in sheet.columns else sheet.named([name]):
        return found[0]
    message = f"There is no column '{name}'. The file has {list_names(sheet.columns)}."
    raise UserError(Problem(message + did_you_mean(name, sheet.columns), path))


def _shown(sheet: _Sheet, path: Path) -> list[str]:
    """No more than is surely the item, since another column may hold the right answer or a person's name."""
    for group in _TOGETHER:
        if len(found := sheet.named(group)) == len(group):
            return found
    media = [name for name in sheet.columns if all(map(_is_address, [*filter(None, sheet.texts(name))] or [""]))]
    if found := list(dict.fromkeys(media[:1] + sheet.named(_TEXTS)[:1])):
        return found
    if lower := [cell for cell in map(as_text, sheet.rows[0].values()) if fold(cell) in ("id", "text")]:
        message = f"The row under the header holds '{lower[0]}', so the header may take two rows."
        raise UserError(Problem(f"{message} Delete the upper one, or name the column with --text-column.", path))
    candidates = [name for name in sheet.columns if name not in sheet.named(_IDS)] or sheet.columns
    if not candidates:
        raise UserError(Problem("No column has a name. Add a first row with a name for each.", path))
    wordiest = max(candidates, key=lambda name: sum(sum(map(str.isalpha, text)) for text in set(sheet.texts(name))))
    if len(wordiest.split()) > 3 or (" " in wordiest and wordiest.endswith((".", "!"))):
        raise UserError(
            Problem(
                f"'{wordiest[:80]}' could be the name of a column, or the first item. If it is a name, give it with "
                "--text-column. If not, add a row above the items that names each column.",
                path,
            )
        )
    return [wordiest]


def _comparison(sheet: _Sheet, shown: Sequence[str], id_column: str | None) -> Comparison | None:
    """Where several systems answer each prompt, unless the user has asked to show the responses or the systems."""
    prompt = shown or sheet.named(_PROMPTS)[:1]
    systems = next((found for pair in _READY_PAIRS if len(found := sheet.named(pair)) == 2), [])
    responses = sheet.named(("response_a", "response_b"))
    if not systems or len(responses) < 2:
        systems, responses = sheet.named(_SYSTEMS)[:1], sheet.named(_RESPONSES)[:1]
        # A column named `system` may as well hold a system prompt.
        if not systems or any(len(name.split()) > 3 for name in sheet.texts(systems[0])):
            return None
        keys = [[id_column]] if id_column else [*([name] for name in sheet.named(_PROMPT_IDS)), prompt]
        if not any(_groups_responses(sheet, key, prompt, systems[0]) for key in keys):
            return None
    if not prompt or not responses or {*shown} & {*systems, *responses}:
        return None
    return Comparison(systems, responses)


def _groups_responses(sheet: _Sheet, key: Sequence[str], prompt: Sequence[str], system: str) -> bool:
    """Whether rows that agree in these columns are different systems' responses to one prompt."""
    groups = len(set(sheet.ids(key)))
    return groups == len(set(sheet.ids([*key, *prompt]))) < len(set(sheet.ids([*key, system]))) == len(sheet.rows)


def _choose_prompt_ids(table: _Sheet, outline: Outline, comparison: Comparison) -> None:
    for name in table.named(_PROMPT_IDS):
        if all(table.texts(name)) and _groups_responses(table, [name], outline.shown, comparison.systems[0]):
            outline.id_key = name
            outline.notes.append(f"The prompts' ids: the column '{name}'. To choose, use --id-column.")
            return
    _make_ids(table, outline, outline.shown, "no column has an id for each prompt")


def _is_address(text: str) -> bool:
    return is_media(text) and len(text.split()) < 5


def _is_file(text: str, folder: Path) -> bool:
    return _is_address(text) and len(text) < 200 and not text.startswith(("/", "..")) and (folder / text).is_file()


def _with_more_items(main: _Sheet, sheets: Sequence[_Sheet], shown: Sequence[str]) -> list[_Sheet]:
    """Sheets with the same columns are further batches, unless they repeat the items, as one for each coder does."""
    seen, taken = set(main.ids(shown)), []
    for sheet in sheets:
        own = set(sheet.ids(shown)) if set(sheet.columns) == set(main.columns) else None
        if sheet is main or (own and 2 * len(own & seen) < len(own)):
            taken.append(sheet)
            seen |= own or set()
    return taken


def _choose_ids(table: _Sheet, outline: Outline) -> None:
    def is_unique(name: str) -> bool:
        return len(set(table.texts(name)) - {""}) == len(table.rows)

    named, id_from = table.named(_IDS), list(outline.shown)
    distinct = len(set(table.ids(table.columns)))
    own = list(filter(is_unique, named))
    if not own and len(set(table.ids(id_from))) < distinct:
        # In a made id, a row's number would turn every row into a new item once the rows were numbered again.
        own = [name for name in table.columns if is_unique(name) and _numbers_rows(table.texts(name))]
    if own:
        outline.id_key = own[0]
        outline.notes.append(f"Ids: the column '{own[0]}'. To choose, use --id-column.")
        return
    while len(set(table.ids(id_from))) < distinct:
        others = (name for name in table.columns if name not in id_from)
        id_from.append(max(others, key=lambda name: len(set(table.ids([*id_from, name])))))
    why = f"the column '{named[0]}' has gaps or repeats" if named else "no column is named like an id"
    _make_ids(table, outline, id_from, why)


def _make_ids(table: _Sheet, outline: Outline, id_from: Sequence[str], why: str) -> None:
    while fold(outline.id_key) in map(fold, table.columns):
        outline.id_key = f"made_{outline.id_key}"
    outline.id_from = id_from
    outline.notes.append(f"Ids: made from {list_names(id_from)}, as {why}. You can sort and insert rows freely.")
    outline.notes.append("Editing such a cell makes a new item. If a column has lasting ids, use --id-column.")


def _numbers_rows(texts: Sequence[str]) -> bool:
    return counts_up(sorted(texts, key=lambda text: (len(text), text)))


def _choose_labels(table: _Sheet, outline: Outline) -> None:
    for name in table.named(_LABELS):
        spellings = {text.casefold(): text for text in reversed(table.texts(name)) if text}
        labels = sorted(spellings.values(), key=lambda text: (number_in(text) or 0, text.casefold()))
        is_plain = all(len(text) < 40 and not text.startswith(("[", "{")) for text in labels)
        if name not in outline.shown and 2 <= len(labels) <= _MOST_LABELS and is_plain:
            outline.labels = labels
            outline.notes.append(f"Labels to choose from: the values of '{name}'. They are not imported as answers.")
            return
