"""The manual's configs load, its links lead somewhere, and it leaves out no command or route."""

import json
import re
import shutil

import pytest
import yaml

from dissensus.cli import COMMANDS
from dissensus.config import load_config
from support.manual import PAGES, REFERENCE, ROOT, blocks
from support.studies import RADIO, Project

MANUAL = "\n".join(page.read_text() for page in PAGES)


@pytest.mark.parametrize("page", [page for page in REFERENCE if blocks(page, "yaml")], ids=lambda page: page.stem)
def test_the_configs_load_with_no_warning(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "configs/prolific", tmp_path, dirs_exist_ok=True)
    files = Project(tmp_path, require_password=None)
    files.write("gold.json", [])
    for block in blocks(page, "yaml"):
        for variable in re.findall(r"\$\{(\w+)\}", block):
            monkeypatch.setenv(variable, "set")
        keys = yaml.load(block, yaml.BaseLoader)
        if "services" in keys:  # a compose file
            continue
        if isinstance(keys, list):
            keys, block = ["annotation_schemes"], f"annotation_schemes:\n{block}- {json.dumps(RADIO)}\n"
        others = {key: value for key, value in files.keys.items() if key not in keys}
        warnings = []
        load_config(files.write("config.yaml", block + yaml.safe_dump(others)), warnings.append)
        assert warnings == [], block


def test_every_command_is_listed():
    assert [name for name in COMMANDS if f"`dissensus {name}" not in (ROOT / "docs/commands.md").read_text()] == []


def test_every_route_is_documented(site):
    stems = {path.partition("{")[0] for path in site().app.openapi()["paths"]}
    # A page may name its routes' common start once.
    names = {stem: re.sub(r"^/(admin|adjudicate)/api", "", stem) for stem in stems}
    assert sorted(stem for stem, name in names.items() if stem not in MANUAL and f" {name}" not in MANUAL) == []


def test_every_link_leads_to_a_file_and_the_readme_leads_to_every_page():
    def targets(page):
        prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
        return {(page.parent / link).resolve() for link in re.findall(r"\]\((?!\w+:|#)([^)#]+)", prose)}

    assert [target for page in PAGES for target in targets(page) if not target.exists()] == []
    assert set(PAGES[1:]) - targets(PAGES[0]) == set()


def test_every_link_to_a_section_leads_to_a_heading():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    broken = [
        (page.name, file, anchor)
        for page in [*PAGES, ROOT / "CHANGELOG.md"]
        for file, anchor in re.findall(r"\]\(([\w./-]*)#([^)]+)\)", page.read_text())
        if anchor not in anchors(page.parent / file if file else page)
    ]
    assert broken == []
