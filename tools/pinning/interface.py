"""Writes down what a release's manual shows: commands, routes, config keys, columns, keys and `dissensus.stats`."""

import json
import re
from pathlib import Path

from support import stats_surface, surface
from support.stored import Stored

from .release import Release

FOR_CONTRIBUTORS = ("architecture.md", "adding-a-scheme.md", "contributing.md")


def record(release: Release, work: Path, target: Path) -> None:
    """The studies must be in `target` already, since the release is asked about those."""
    analyze = (release.source / "docs/analyze.md").read_text("utf-8")
    notebook = target / "notebook.txt"
    notebook.write_text("".join(re.findall(r"^```python\n(.*?)^```", analyze, re.MULTILINE | re.DOTALL)), "utf-8")
    keep = _documented_words(release.source).__contains__

    team, tuples = (Stored(target / name, "sqlite", work / f"stored-{name}") for name in ("team", "tuples"))
    for stored in (team, tuples):
        stored.load_sqlite("sqlite", stored.folder / "annotation_output/dissensus.db")
    found = surface.commands(release.run)
    with release.serving(team, "--no-worker") as server:
        http = server.admin
        http.cookies.update(team.expected["cookies"]["ana"])
        found |= surface.routes(http, keep)
    found |= surface.config_keys(release.source)
    found |= surface.export_columns(release.run, team.path, tuples.path)
    found |= surface.bundle(release.run, team.path, work)
    found |= surface.outputs(release.run, team.path, work, keep)
    # Run by its path, the file's own folder would come first on the module path and hide other modules.
    signatures, results = json.loads(release.run_python("-P", stats_surface.__file__, notebook))
    for part in (signatures, results):
        found |= {call: [n for n in names if keep(n.rpartition(":")[2].rstrip("="))] for call, names in part.items()}
    (target / "surface.txt").write_text(surface.as_text(found), "utf-8")


def _documented_words(source: Path) -> set[str]:
    """Those that the manual sets as code."""
    pages = [page for page in (source / "README.md", *source.glob("docs/*.md")) if page.name not in FOR_CONTRIBUTORS]
    code = (span for page in pages for span in re.findall(r"```.*?```|`[^`]+`", page.read_text("utf-8"), re.DOTALL))
    return {word for span in code for word in re.findall(r"\w+", span)}
