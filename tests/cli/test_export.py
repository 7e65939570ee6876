import errno
import zipfile

import pytest

from dissensus.formats.saving import save
from support.labels import fill, run, votes


@pytest.fixture
def study(site):
    started = site(2)
    fill(started, votes(ann="yn"))
    return started


def test_the_command_writes_what_the_api_sends(study, capfd, tmp_path):
    assert run(capfd, "export", study.project.path).out == study.admin.get("/admin/api/export/labels.csv").text
    run(capfd, "export", study.project.path, "soft", "-o", tmp_path / "soft.TSV")
    assert (tmp_path / "soft.TSV").read_bytes() == study.admin.get("/admin/api/export/soft.tsv").content
    run(capfd, "export", study.project.path, "bundle", "-o", tmp_path / "out.zip")
    assert b'"value": "no"' in zipfile.ZipFile(tmp_path / "out.zip").read("data/labels.jsonl")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-o", "items.jsonl"], "The study needs this file"),
        (["-o", "annotation_output/dissensus.db"], "The study needs this file"),
        (["-o", "nowhere/labels.csv"], "nowhere/labels.csv: error: No such file"),
        (["-o", "labels.xlsx"], "not a .xlsx file"),
        (["--round", "2", "-o", "items.csv"], "There is no round 2"),
        (["bundle", "-f", "csv"], "Drop --format"),
        (["--demographics"], "for the bundle"),
    ],
)
def test_a_mistake_is_named_and_writes_nothing(study, capfd, monkeypatch, arguments, message):
    monkeypatch.chdir(study.project.folder)
    before = {file: file.read_bytes() for file in study.project.folder.glob("*.*")}
    ran = run(capfd, "export", "config.yaml", *arguments)
    assert (ran.code, ran.out, message in ran.err) == (1, "", True)
    assert {file: file.read_bytes() for file in study.project.folder.glob("*.*")} == before


def test_a_failed_write_leaves_the_good_file_and_a_whole_one_keeps_its_link_and_mode(tmp_path):
    def until_the_disk_is_full():
        yield b"half"
        raise OSError(errno.ENOSPC, "No space left on device")

    file, link = tmp_path / "labels.csv", tmp_path / "link.csv"
    file.write_bytes(b"good")
    file.chmod(0o600)
    link.symlink_to(file)
    with pytest.raises(OSError, match="No space"):
        save(until_the_disk_is_full(), link)
    assert (file.read_bytes(), sorted(tmp_path.iterdir())) == (b"good", [file, link])
    save([b"better"], link)
    assert (file.read_bytes(), file.stat().st_mode & 0o777, link.is_symlink()) == (b"better", 0o600, True)
