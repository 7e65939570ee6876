"""Rounds, times and durations that a file gives: what is refused, and what an earlier release may have stored."""

import pytest
from sqlalchemy import select

from dissensus.store.tables.core import item
from dissensus.study.adjudication import adjudication
from dissensus.study.exports import View
from dissensus.study.imports import importing
from dissensus.study.imports.records import Imported
from support.commands import run

MOMENT = "2025-01-14T09:30:00+00:00"
YEAR_0, YEAR_10000 = -62_135_596_800 - 3600, 253_402_300_800 + 3600  # from the years 1 and 9999 with a time zone
PAGES = ("", "/items", "/item?id=i1", "/annotators", "/annotator?name=ann", "/agreement", "/guidelines")
REPLIES = ("export/bundle.zip", "rounds", "status", "overview", "annotators", "review/annotators")


def import_rows(capfd, study, *rows):
    usual = {"annotator": "ann", "scheme": "ok", "value": "yes", "round": 1, "submitted_at": "", "seconds": ""}
    usual |= {"guideline_version": ""}
    table = [{"item_id": f"i{number}"} | usual | row for number, row in enumerate(rows, 1)]
    text = "".join(",".join(map(str, cells)) + "\n" for cells in (table[0], *map(dict.values, table)))
    return run(capfd, "import", study.project.path, study.project.write("labels.csv", text))


def import_state(capfd, study, *timings):
    keys = [f"i{number + 1}" for number in range(len(timings))]
    state = {
        "instance_id_to_label_to_value": {key: {"ok": {"yes": "on"}} for key in keys},
        "instance_id_to_behavioral_data": dict(zip(keys, timings, strict=True)),
    }
    study.project.write("old/ann/user_state.json", state)
    return run(capfd, "import", study.project.path, study.project.folder / "old")


def test_a_table_with_an_impossible_round_or_time_is_refused_at_its_line(site, capfd):
    cases = [
        ("round", "20250114", "limit of 1,000"),
        ("round", "-1", "Number them 1, 2, 3"),
        ("guideline_version", "1001", "limit of 1,000"),
        ("submitted_at", "0001-01-01T00:00:00+01:00", "the year 1,"),
        ("submitted_at", "9999-12-31T23:59:59Z", "the year 9999,"),
        ("submitted_at", "20250114", "the year 1970,"),
        ("submitted_at", "45671.4", "the year 1970,"),
        ("submitted_at", "-1", "the year 1969,"),
        ("submitted_at", "1e400", "valid datetime"),
        ("seconds", "1e308", "limit of 1,000,000,000 seconds"),
        ("seconds", "-1", "greater than or equal to 0"),
        ("seconds", "inf", "finite"),
    ]
    study = site(len(cases))
    ran = import_rows(capfd, study, *({column: cell} for column, cell, _ in cases))
    assert (ran.code, study.export()) == (1, [])
    for line, ((column, cell, why), said) in enumerate(zip(cases, ran.err.splitlines()[:-1], strict=True), 2):
        assert f"labels.csv:{line}: error: The column {column} holds '{cell}'." in said
        assert why in said


def test_a_time_may_be_in_seconds_or_milliseconds_since_1970(site, capfd):
    study, times = site(), (1736847000, 1736847000000, "2025-01-14 10:30:00+01:00")
    assert import_rows(capfd, study, *({"submitted_at": time} for time in times)).code == 0
    assert [row["submitted_at"] for row in study.export()] == [MOMENT] * 3


def test_potatos_times_are_held_to_the_same_limits(site, capfd):
    study = site()
    for key, value, why in [
        ("session_end", "0001-01-01T00:00:00", "the year 1,"),
        ("session_start", -5, "the year 1969,"),
        ("session_end", 1e300, "9999"),
        ("total_time_ms", 1736847000000, "limit of 1,000,000,000 seconds"),
        ("total_time_ms", float("inf"), "finite"),
    ]:
        ran = import_state(capfd, study, {key: value})
        assert (ran.code, study.export()) == (1, [])
        assert f"user_state.json: error: The {key} of the item 'i1' is" in ran.err
        assert why in ran.err
    unmeasured = {"session_end": float("nan"), "session_start": 1736847000.0, "total_time_ms": float("nan")}
    in_milliseconds = {"session_end": 1736847000000, "total_time_ms": 1500}
    backwards = {"session_end": "2025-01-14T09:30:00", "total_time_ms": -20}
    assert import_state(capfd, study, unmeasured, in_milliseconds, backwards).code == 0
    stamps = [(row["submitted_at"], row["seconds"]) for row in study.export()]
    assert stamps == [(MOMENT, None), (MOMENT, 1.5), (MOMENT, None)]


@pytest.mark.both_databases
def test_a_study_that_stored_impossible_values_opens_exports_and_shows_its_pages(site):
    study = site(adjudication={"enabled": True, "adjudicator_users": ["judge"]})
    with study.study.reading() as tx:
        ids = tx.execute(select(item.c.id).order_by(item.c.id)).scalars().all()
    stamps = {
        "ann": {"submitted_at": YEAR_0, "seconds": 1.7e308},
        "bo": {"submitted_at": YEAR_10000, "seconds": 5e-324, "guideline_version": 2**31 - 1},
        "cy": {"submitted_at": 1736847000, "seconds": 2, "round": 20250114},
    }
    records = [Imported(id, name, {"ok": "yes"}, **own) for id in ids for name, own in stamps.items()]
    importing.store(study.study, records)
    decision = adjudication.ImportedDecision(ids[0], "ok", "yes", "judge", "", [], None, 1.7e308, YEAR_0)
    adjudication.import_decisions(study.study, [decision])
    study.restart()
    study.report()

    admin = study.admin
    views = (f"export/{view}.csv" for view in View)
    for path in (*PAGES, *(f"/api/{reply}" for reply in (*REPLIES, *views, "export/labels.parquet"))):
        assert admin.get(f"/admin{path}").status_code == 200, path
    assert {row["annotator"]: row["submitted_at"] for row in study.export()} == {"ann": None, "bo": None, "cy": MOMENT}
    spent = {row["annotator"]: row["seconds"] for row in study.export("annotators")}
    assert (spent["ann"], spent["cy"]) == (None, 6)
    page = admin.get("/admin/exports").text
    assert "Round 20250114<" in page and "Round 2<" not in page
    assert len(study.export(round=20250114)) == 3
