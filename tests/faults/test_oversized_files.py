import subprocess
import sys
import zipfile

import openpyxl
import pytest

from support.studies import RADIO

# One process checks every config, so the imports are paid for once.
VALIDATE_UNDER_A_CAP = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (600 * 2**20, 600 * 2**20))
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
from dissensus.cli import main
for config in sys.argv[1:]:
    sys.argv = ["dissensus", "validate", config]
    try:
        main()
    except SystemExit as leaving:
        print("exit", leaving.code, file=sys.stderr)
"""


def with_yaml(files, text):
    files.write("config.yaml", files.path.read_text() + text)
    return files


def with_items(files, text):
    files.write("items.jsonl", text)
    return files


def with_expanding_workbook(files):
    book = openpyxl.Workbook()
    book.active.append(["id", "text"])
    book.save(files.folder / "items.xlsx")
    with zipfile.ZipFile(files.folder / "items.xlsx", "a") as archive:
        archive.writestr("xl/worksheets/sheet2.xml", " ")
        archive.filelist[-1].file_size = 501_000_000  # no reader unpacks more than the archive's index declares
    files.edit(data_files=["items.xlsx"])
    return files


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap is Linux's")
def test_files_over_a_limit_are_refused_quickly_under_a_memory_cap(project, monkeypatch):
    aliases = "".join(f"a{level}: &a{level} [{f'*a{level - 1}, ' * 9}]\n" for level in range(1, 12))
    cases = [
        ("With aliases expanded", with_yaml(project(), "a0: &a0 [x]\n" + aliases)),
        ("nested over 50 deep", with_yaml(project(), "deep: " + "[" * 900 + "]" * 900)),
        ("over 5,000,000 bytes", with_yaml(project(), "#" * 5_000_000)),
        (
            "over 2,000 entries",
            project(annotation_schemes=[RADIO | {"labels": [f"l{number}" for number in range(2_001)]}]),
        ),
        ("limit of 100 levels", with_items(project(), '{"id": 1, "text": ' + "[" * 10**5 + "]" * 10**5 + "}")),
        ("10,000,000 characters", with_items(project(), '{"id": 1, "text": "' + "x" * 10_000_001 + '"}')),
        ("500,000,000 bytes", with_expanding_workbook(project())),
    ]
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")  # each thread reserves memory that counts against the cap
    command = [sys.executable, "-c", VALIDATE_UNDER_A_CAP, *(files.path for _, files in cases)]
    said = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    *refusals, rest = said.split("exit 1\n")
    assert rest == ""
    for (expected, files), refusal in zip(cases, refusals, strict=True):
        assert expected in refusal.replace(str(files.folder), "")
