import re
from pathlib import Path

import pytest

from dissensus.schemes.registry import scheme_types
from support.schemes import Form

MANUAL = (Path(__file__).parents[2] / "docs" / "schemes.md").read_text("utf-8")


@pytest.mark.parametrize(
    "example", re.findall(r"```yaml\n(.*?)```", MANUAL, re.DOTALL), ids=lambda text: text.split()[2]
)
def test_an_example_in_the_manual_loads_without_a_warning(example):
    assert Form(f"annotation_schemes:\n{example}").problems == []


def test_the_manual_lists_every_type():
    table = MANUAL.partition("## Types")[2].partition("###")[0]
    assert [name for name in scheme_types() if f"`{name}`" not in table] == []
