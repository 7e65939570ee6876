"""A download that stalls, and one whose process fails."""

import errno
import io
from contextlib import closing
from multiprocessing.context import SpawnProcess

import pytest

from dissensus.formats.writers import Format
from dissensus.study import offloading
from dissensus.study.exports import spooling, views
from dissensus.web.admin.exports import Download
from support.labels import fill, votes
from support.servers import eventually


@pytest.mark.both_databases
def test_a_stalled_download_holds_no_snapshot_and_is_whole_in_the_end(site):
    study = site(30)
    fill(study, votes(ann="y" * 30))
    expected = study.admin.get("/admin/api/export/labels.csv").content
    download = Download(views.export(study.study, views.View.LABELS, Format.CSV, "admin"), "labels.csv", "text/csv")
    with closing(download._pieces) as unread:
        eventually(lambda: study.study.database.engine.pool.checkedout() == 0, 5)
        study.annotator("bo").answer()
        assert study.study.database.empty_log()
        assert b"".join(unread) == expected


@pytest.mark.parametrize("room", [0, 3, 4, 100])
def test_a_download_is_whole_although_the_temporary_folder_fills_up(monkeypatch, room):
    class SmallDisk(io.BytesIO):
        def write(self, piece):
            if self.tell() >= room:
                raise OSError(errno.ENOSPC, "No space left on device")
            return super().write(piece[: room - self.tell()])

    monkeypatch.setattr(spooling, "TemporaryFile", lambda **_: SmallDisk())
    assert b"".join(spooling.spooled(piece for piece in (b"ab", b"", b"cd", b"ef", b"gh"))) == b"abcdefgh"


def test_an_export_that_fails_halfway_does_not_end_as_if_whole():
    with pytest.raises(ZeroDivisionError):
        list(spooling.spooled(bytes(1 // number) for number in (1, 0)))


def no_memory(_process):
    raise OSError(errno.ENOMEM, "Cannot allocate memory")


@pytest.mark.parametrize("start", [no_memory, lambda child, real=SpawnProcess.start: (real(child), child.kill())])
def test_a_process_that_dies_before_its_first_piece_is_answered_with_try_again(site, monkeypatch, start):
    study = site()
    monkeypatch.setattr(offloading, "LARGE_FOR_EXPORTS", 0)
    monkeypatch.setattr(SpawnProcess, "start", start)
    assert study.admin.get("/admin/api/export/labels.csv").status_code == 503
