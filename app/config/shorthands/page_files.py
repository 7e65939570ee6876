"""Reads a page's file and built-in questionnaires into the page. A file that is missing or broken is an error."""

import re
from pathlib import Path
from typing import Any

from ...config_files import read_text
from ...problems import UserError
from ...resources import shipped
from ...section import Reading, find_file
from ..document import parse_document, read_document
from ..editing import Keys, blocks_in

_CONTENT_ENDINGS = (".html", ".htm", ".md", ".txt")


def read_in(page: Keys, reading: Reading) -> None:
    if "instrument" in page:
        page["instruments"] = [page.pop("instrument")]
    own = page.get("annotation_schemes", [])
    if not isinstance(own, list) or not isinstance(page.get("instruments", []), list):
        return
    questions = [question for name in page.get("instruments", []) for question in _instrument(name, reading)]
    if is_content(page.get("file")):
        page["content"] = content_of(page["file"], reading)
    elif "file" in page:
        questions += questions_in(page["file"], reading)
    page["annotation_schemes"] = questions + own


def questions_in(name: Any, reading: Reading) -> list[Keys]:
    try:
        file = find_file(Path(str(name)), reading)
        text, ending = read_text(file, reading.size), file.suffix.lower()
        if ending == ".jsonl" and not text.lstrip().startswith("["):
            lines = enumerate(re.split(r"\r\n?|\n", text), 1)
            found = [_parse_json(line, file, reading, number) for number, line in lines if line.strip()]
        elif ending in (".json", ".jsonl"):
            found = _parse_json(text, file, reading, 1)
        else:
            found = parse_document(text, file, reading.problems, reading.size)
    except ValueError as error:
        reading.note(f"This page cannot be shown: {error}", name)
        return []
    except UserError as error:
        reading.problems.extend(problem for problem in error.problems if problem not in reading.problems)
        return []
    found = found.get("annotation_schemes", [found]) if isinstance(found, dict) else found
    if not found or blocks_in(found) != found:
        reading.note(f"'{name}' must hold a list of questions, each a block of keys.", name)
    return blocks_in(found)


def is_content(name: Any) -> bool:
    return str(name).lower().endswith(_CONTENT_ENDINGS)


def _parse_json(source: str, file: Path, reading: Reading, first_line: int) -> Any:
    # JSON is YAML but for tabs, which in valid JSON can only be white space.
    return parse_document(source.replace("\t", " "), file, reading.problems, reading.size, first_line)


def content_of(name: Any, reading: Reading) -> str:
    try:
        file = find_file(Path(name), reading)
        text = read_text(file, reading.size)
    except ValueError as error:
        reading.note(f"This text cannot be shown: {error}", name)
        return ""
    except UserError as error:
        reading.problems.extend(error.problems)
        return ""
    if not text.strip():
        reading.note(f"'{name}' is empty. Write its text.", name)
    # One block of HTML, so that Markdown reads none of its indented lines as code.
    return "<div>" + re.sub(r"\n\s*\n", "\n", text.strip()) + "</div>" if file.suffix.startswith(".htm") else text


def _instrument(name: Any, reading: Reading) -> list[Keys]:
    files = {file.stem: file for file in (shipped("configs") / "questionnaires").glob("*.yaml")}
    if str(name) not in files:
        fix = f"Use {', '.join(files)}, or put its questions in a file."
        reading.note(f"There is no built-in questionnaire '{name}'. {fix}", name)
        return []
    return blocks_in(read_document(files[name], reading.problems, reading.size))
