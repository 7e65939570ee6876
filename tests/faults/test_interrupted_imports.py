"""An import that is cut short holds back every result, until it is run again or its part is accepted."""

import resource
import signal
from functools import partial
from itertools import count

import pytest

from dissensus.jobs.files import OutputFiles
from dissensus.study import pacing
from dissensus.study.adjudication import adjudication
from dissensus.study.imports import importing, items
from support.commands import run

TABLE = "item,annotator,ok\n" + "".join(f"i{number},{name},yes\n" for number in (1, 2, 3) for name in ("ann", "bo"))


@pytest.fixture
def cut_short(monkeypatch):
    """Makes batches of two, and has something happen in the given one."""

    def arrange(module, function, event=lambda: signal.raise_signal(signal.SIGTERM), at=2):
        real, calls = getattr(module, function), count(1)

        def interrupted(*arguments):
            if next(calls) == at:
                event()
            return real(*arguments)

        monkeypatch.setattr(pacing, "FEWEST", 2)
        monkeypatch.setattr(pacing, "MOST", 2)
        monkeypatch.setattr(module, function, interrupted)

    return arrange


def importer(capfd, lab, table=TABLE, name="labels.csv"):
    return partial(run, capfd, "import", lab.project.path, lab.project.write(name, table))


@pytest.mark.both_databases
def test_it_says_how_far_it_got_and_nothing_passes_for_whole_until_it_is_run_again(site, capfd, cut_short, backend):
    lab = site(export_annotation_format=["jsonl"], auto_export_interval=0)
    file = lab.project.folder / "annotation_output" / "exports" / "jsonl" / "labels.jsonl"
    lab.work()
    cut_short(importing, "_store_batch")
    stopped, how_far = importer(capfd, lab)(), "has stored 2 of its 6 submissions"
    assert stopped.code and how_far in stopped.err

    for command in ("analyze", "export"):
        refused = run(capfd, command, lab.project.path)
        assert (refused.code, refused.out) == (1, "") and how_far in refused.err
    for path in ("export/labels.csv", "export/bundle.zip", "agreement"):
        refused = lab.admin.get(f"/admin/api/{path}")
        assert refused.status_code == 409 and how_far in refused.text
    assert how_far in lab.admin.post("/admin/api/rounds", json={"items": ["i1"]}).text
    assert all(how_far in lab.admin.get(page).text for page in ("/admin", "/admin/exports"))
    job = lab.admin.post("/admin/api/jobs", json={"kind": "analysis"}).json()
    lab.work()
    assert how_far in lab.admin.get(f"/admin/api/jobs/{job['id']}").json()["error"]
    assert file.read_text() == ""
    lab.annotator("cy").answer()

    again = importer(capfd, lab, name="moved.csv")()
    assert "Submissions added: 4. Revised: 0. Already there: 2." in again.out and not again.err
    lab.work()
    assert len(lab.export("history")) == len(file.read_text().splitlines()) == 7


def test_one_that_fills_the_disk_says_so_too(site, capfd, cut_short):
    lab, limits = site(), resource.getrlimit(resource.RLIMIT_FSIZE)
    log = lab.study.database.file.with_name("dissensus.db-wal")
    full = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (log.stat().st_size, limits[1]))  # noqa: E731
    lab.study.database.empty_log()
    cut_short(importing, "_store_batch", full)
    try:
        stopped = importer(capfd, lab)()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert stopped.code == 1 and "has stored 2 of its 6" in stopped.err
    assert importer(capfd, lab)().code == 0
    assert len(lab.export("history")) == 6


def test_another_import_does_not_finish_it_but_its_part_can_be_accepted(site, capfd, cut_short):
    lab = site()
    cut_short(importing, "_store_batch")
    importer(capfd, lab)()
    assert "has stored 2 of its 6" in importer(capfd, lab, "item,annotator,ok\ni1,cy,no\n")().err
    assert run(capfd, "import", lab.project.path).code == 2
    assert run(capfd, "import", lab.project.path, "--accept-partial").code == 0
    assert len(lab.labels()) == 3


def test_one_that_stored_nothing_leaves_no_mark(site, capfd, cut_short):
    lab = site()
    cut_short(importing, "_store_batch", at=1)
    assert importer(capfd, lab)().code
    assert lab.labels() == {}


def test_one_that_stopped_among_its_items_is_completed(site, capfd, cut_short):
    lab = site(1)
    table = "item,text,annotator,ok\n" + "".join(f"n{number},New text {number},ann,yes\n" for number in range(5))
    cut_short(items, "_add")
    assert "has stored 0 of its 5" in importer(capfd, lab, table)("--add-items").err
    assert importer(capfd, lab, table)("--add-items").code == 0
    assert len(lab.labels()) == 5


def test_potatos_is_unfinished_until_its_decisions_are_in(site, capfd, cut_short):
    lab = site()
    labels = {"i1": [[{"schema": "ok", "name": "yes"}, "yes"]]}
    lab.project.write("old/ann/user_state.json", {"user_id": "ann", "instance_id_to_label_to_value": labels})
    command = "import", lab.project.path, lab.project.folder / "old"
    cut_short(adjudication, "import_decisions", at=1)
    assert "has yet to finish" in run(capfd, *command).err
    assert lab.admin.get("/admin/api/export/labels.csv").status_code == 409
    assert run(capfd, *command).code == 0
    assert len(lab.labels()) == 1


def test_an_erasure_meanwhile_removes_the_export_files_that_it_cannot_write(site, capfd, cut_short):
    lab = site(export_annotation_format=["jsonl"])
    lab.annotator("cy").answer()
    lab.work()
    cut_short(importing, "_store_batch")
    importer(capfd, lab)()
    OutputFiles(lab.study).flush()
    assert not list(lab.project.folder.rglob("labels.jsonl"))


def test_the_annotators_own_answers_can_still_be_exported(site, capfd, cut_short):
    lab = site()
    lab.annotator("cy").answer()
    cut_short(importing, "_store_batch")
    importer(capfd, lab)()
    given = {(row["annotator"], row["source"]) for row in lab.export("history")}
    assert given == {("cy", "annotator"), ("ann", "import"), ("bo", "import")}
    assert "/export/history.csv" in lab.admin.get("/admin/exports").text
    exported = run(capfd, "export", lab.project.path, "history")
    assert exported.code == 0 and ",cy," in exported.out and "has stored 2 of its 6" in exported.err
    assert run(capfd, "export", lab.project.path, "participations").code == 0
