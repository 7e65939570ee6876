"""Loads a config: find the file, rewrite it for the models, validate, and report every problem at once."""

from dataclasses import replace
from pathlib import Path

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from ..problems import Problem, UserError, Warn, did_you_mean
from ..section import Block, Hazard, Reading, Size
from . import unknown_keys
from .document import read_document
from .draft import Draft, draft_of
from .rewriting import rewrite
from .study import StudyConfig
from .task_dir import find_task_dir

_EXPECTED = {
    "tuple_type": "write a list, such as [a, b] or lines that start with '- '",
    "model_type": "write a block of 'key: value' lines, indented under it",
    "dict_type": "write a block of 'key: value' lines, indented under it",
    "string_type": "write plain text, in quotes if it holds ': ' or starts with a bracket",
    "string_too_short": "it cannot be empty",
    "path_type": "write a path",
    "bool_parsing": "write true or false",
    "bool_type": "write true or false",
    "int_parsing": "write a whole number",
    "int_type": "write a whole number",
    "float_parsing": "write a number",
    "float_type": "write a number",
}


class InvalidConfig(UserError):
    def __init__(self, problems: list[Problem], draft: Draft) -> None:
        super().__init__(*problems)
        self.draft = draft


def load_config(path: Path, warn: Warn = lambda _: None, *, collecting: bool = False) -> StudyConfig:
    """The config at `path`, a YAML file or its folder. Raises `UserError` with all errors and warnings together.

    A `Hazard` is an error if the config is read for `collecting` answers, and otherwise a warning.
    """
    file = find_config(path)
    problems: list[Problem] = []
    size = Size()
    document = read_document(file, problems, size)
    if not isinstance(document, Block):
        raise UserError(Problem("A config is a block of 'key: value' lines. `dissensus init` writes one.", file, 1))
    reading = Reading(file, find_task_dir(document, file), problems, size)
    rewrite(document, reading)
    document["task_dir"] = reading.task_dir
    try:
        draft = Draft(StudyConfig.model_validate(document, context=reading))
    except ValidationError as invalid:
        for error in invalid.errors():
            reading.note(_explain(error), document, _pointing_at_value(error))
        draft = draft_of(document, invalid, reading)
    draft.config._file = file.resolve()
    unknown_keys.report(reading)
    if not collecting:
        problems = [replace(each, severity="warning") if isinstance(each, Hazard) else each for each in problems]
    problems = list(dict.fromkeys(problems))  # what is used in many places is found wrong in each
    problems.sort(key=lambda problem: (problem.file != file, str(problem.file), problem.line or 0))
    if any(problem.severity == "error" for problem in problems):
        raise InvalidConfig(problems, draft)
    for problem in problems:
        warn(problem)
    return draft.config


def load_leniently(path: Path, warn: Warn = lambda _: None) -> StudyConfig:
    """For finding a stored study. A key with a mistake has its default, unless it says where the study is.

    Only what would stop the study from starting is passed to `warn`.
    """
    try:
        return load_config(path, lambda problem: warn(problem) if isinstance(problem, Hazard) else None)
    except InvalidConfig as invalid:
        if invalid.draft.unsound_keys & {"database_url", "output_annotation_dir", "task_dir"}:
            raise
        for problem in invalid.problems:
            if problem.severity == "error" or isinstance(problem, Hazard):
                warn(replace(problem, severity="warning"))
        invalid.draft.config._has_mistakes = True
        return invalid.draft.config


def find_config(path: Path) -> Path:
    if not path.is_dir():
        return path
    for pattern in ("config.y*ml", "configs/*.y*ml", "*.y*ml"):
        match sorted(path.glob(pattern)):
            case [only]:
                return only
            case [_, *_] as several:
                raise UserError(Problem(f"Name one of its configs: {', '.join(map(str, several))}.", path))
    raise UserError(Problem("This folder holds no config. `dissensus init` writes one.", path))


def _pointing_at_value(error: ErrorDetails) -> tuple[str | int, ...]:
    unsupported = error["type"] == "value_error" and "annotation_type" in error["msg"]
    return (*error["loc"], "annotation_type") if unsupported else error["loc"]


def _explain(error: ErrorDetails) -> str:
    where = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in error["loc"]).lstrip(".")
    given = error["input"]
    if error["type"] == "missing":
        return f"{where} is missing. Add it."
    if error["type"] == "too_long":
        return f"{where} has over {error['ctx']['max_length']:,} entries, which is the limit. Use fewer."
    if error["type"] == "value_error":
        return f"{where}: {str(error['ctx']['error']).rstrip('.')}" + ("" if error["msg"].endswith("?") else ".")
    fix = _EXPECTED.get(error["type"]) or error["msg"].replace("Input should", "it should")
    if not isinstance(given, str):
        return f"{where}: {fix}."
    choices = error["ctx"]["expected"].split("'")[1::2] if error["type"] == "literal_error" else []
    return f"{where} is '{given[:60]}': {fix}.{did_you_mean(given, choices)}"
