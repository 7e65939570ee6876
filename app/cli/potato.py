"""`dissensus import`, for a Potato output folder."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from ..config import load_leniently
from ..formats.potato import ARCHIVE, Output, read_output
from ..formats.read_as import ReadAs, quoted
from ..formats.saving import save
from ..formats.writers import Column, Format, write_table
from ..problems import MAX_PROBLEMS, Advice, Doubt, Problem, UserError
from ..study.imports import importing
from ..study.imports.annotators import check_annotators
from ..study.potato import importing as import_potato
from ..study.setup.destinations import check_destination
from . import console, partial_imports
from .arguments import opened_or_created, warn, warn_of_imports

FINDINGS_FILE = "import_findings.csv"
_FINDINGS = (*map(Column, ("status", "annotator", "item_id", "scheme")), Column("value", object), Column("why"))


def import_folder(config: Path, folder: Path, encoding: str | None, skip_doubtful: bool, keep_doubtful: bool) -> None:
    if skip_doubtful and keep_doubtful:
        raise UserError("Give either --skip-doubtful or --keep-doubtful.")
    output = read_output(folder, encoding, warn)
    if output.archived and not (output.items or output.pages):
        raise UserError(
            Problem(f"Every annotator here is archived. To import them, name the folder {ARCHIVE}.", folder)
        )
    study = opened_or_created(config)
    with closing(study.database):
        plan = import_potato.plan(study, output, skip_doubtful=skip_doubtful)
        print(_read_as(output, plan), flush=True)
        check_annotators(study, plan.records, folder, warn)
        file = study.config.output_annotation_dir / FINDINGS_FILE
        if file.exists():
            check_destination(file, load_leniently(config), study.config)
        _list_findings(plan, file)
        if plan.count("doubtful") and not (skip_doubtful or keep_doubtful):
            raise _doubt(plan.count("doubtful"), folder, file)
        _say_findings(plan, file)
        if not (plan.records or plan.pages or plan.decisions):
            raise UserError(Problem("Nothing here fits this study. Check that the config is the folder's.", folder))
        with (
            partial_imports.running(study, _contents(output), len(plan.records)) as run,
            console.progress() as progress,
        ):
            stored = import_potato.store(study, plan, run, progress)
        warn_of_imports(study)
    say_counts(stored.labels)
    print(f"Survey pages added: {stored.pages:,}. Decisions added: {stored.decisions:,}.")


def say_counts(counts: importing.ImportCounts) -> None:
    print(f"Submissions added: {counts.added:,}. Revised: {counts.revised:,}. Already there: {counts.unchanged:,}.")
    if counts.kept:
        print(f"Left out: {counts.kept:,} that differ from what the same annotator answered in this study.")


def _contents(output: Output) -> Iterator[object]:
    for saved in (*output.items, *output.pages, *(decision.about for decision in output.decisions)):
        yield saved.annotator, saved.key, saved.slots, saved.spans


def _read_as(output: Output, plan: import_potato.Plan) -> ReadAs:
    records = [record for record in plan.records if record.answers]
    return ReadAs(
        "potato",
        "Potato's output folder",
        labels=sum(len(record.answers) for record in records),
        items=len({record.item_id for record in records}),
        annotators=len({record.annotator for record in records}),
        left_out={"archived annotators": len(output.archived), "invalid values": plan.count("invalid")},
        notes=[f"folders inside it not read: {quoted(output.unread_folders)}"] if output.unread_folders else [],
    )


def _doubt(count: int, folder: Path, file: Path) -> Doubt:
    message = f"Nothing was imported. Values that may not be what a person chose: {count:,}. Each is listed in {file}"
    return Doubt(
        Problem(message, folder),
        Advice("To leave them out, along with any real answers among them", ("--skip-doubtful",)),
        Advice("To import them all as answers", ("--keep-doubtful",)),
    )


def _list_findings(plan: import_potato.Plan, file: Path) -> None:
    """Each kind on the terminal with an example, and all of them in a file."""
    if not plan.findings:
        file.unlink(missing_ok=True)
        return
    rows = [(found.status, saved.annotator, saved.key, *found[1:]) for saved, found in plan.findings]
    file.parent.mkdir(parents=True, exist_ok=True)
    save(write_table(_FINDINGS, rows, Format.CSV), file, nameless=True)

    kinds = Counter((found.status, found.scheme, found.why) for _, found in plan.findings)
    examples = {(found.status, found.scheme, found.why): saved for saved, found in reversed(plan.findings)}
    for (status, scheme, why), count in kinds.most_common(MAX_PROBLEMS):
        saved, under = examples[status, scheme, why], f" under {scheme!r}" if scheme else ""
        message = f"{count:,} {status}{under}, the first by {saved.annotator!r} on {saved.key!r}. {why}"
        warn(Problem(message, saved.file, severity="warning"))


def _say_findings(plan: import_potato.Plan, file: Path) -> None:
    if invalid := plan.count("invalid"):
        print(f"Invalid values, left out: {invalid:,}.")
    if doubtful := plan.count("doubtful"):
        print(f"Doubtful values, {'left out' if plan.skip_doubtful else 'imported'}: {doubtful:,}.")
    if plan.findings:
        print(f"Each is listed in {file}")
