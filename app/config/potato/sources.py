"""Potato's other ways to say where the items come from."""

from ...section import Reading
from ..data import DATA_SUFFIXES
from ..editing import Keys, blocks_in, ignore_switch, refuse


def rewrite(document: Keys, reading: Reading) -> None:
    _data_directory(document, reading)
    ignore_switch(document, "watch_data_directory", "new files are read at the next start", reading)
    refuse(document, "data_sources", "download the items, and list the files in data_files", reading)
    for source in blocks_in(document.get("data_files")):
        why = "it would hand out items that you meant to leave out. Filter the file first"
        refuse(source, "filter_by_prior_annotation", why, reading)


def _data_directory(document: Keys, reading: Reading) -> None:
    name = document.get("data_directory")
    if not isinstance(name, str) or not isinstance(document.setdefault("data_files", []), list):
        return
    listed = [source.get("path") if isinstance(source, dict) else source for source in document["data_files"]]
    known = {reading.task_dir / str(path) for path in listed}
    files = sorted((reading.task_dir / name).glob("[!.~]*"))
    found = [file for file in files if file.suffix.lower() in DATA_SUFFIXES]
    if not found:
        message = f"data_directory: there is no data file in {reading.task_dir / name}. Add one, or fix the path."
        reading.note(message, document, ["data_directory"])
    document["data_files"].extend(str(file) for file in found if file not in known)
    del document["data_directory"]
