"""The manual's pages and their blocks of code."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
GUIDES = [page for page in PAGES if page.parent.name == "guides"]
"""Each has a test of its own, which follows it to the end."""
REFERENCE = [page for page in PAGES if page not in GUIDES]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


def shell_lines(page):
    return [line for line in "".join(blocks(page, "sh")).replace("\\\n", "").splitlines() if line.strip()]
