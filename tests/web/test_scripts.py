import json

import pytest

from dissensus.web.scripts import join


@pytest.fixture
def files(tmp_path):
    def write(**sources):
        for name, source in sources.items():
            (tmp_path / f"{name}.js").write_text(source)
        return {file.name: file for file in tmp_path.iterdir()}

    return write


def test_the_source_map_leads_from_each_line_to_its_own_file_and_line(files):
    sources = {
        "main": 'import {\n  one as first,\n} from "./one.js";\nfail("main", 4);\n',
        "one": '// A comment.\nexport const one = fail("one", 2);\n',
    }
    joined = join(files(**sources), "main.js")
    lines = joined.script.splitlines()
    starts = {part["map"]["sources"][0]: part["offset"]["line"] for part in json.loads(joined.source_map)["sections"]}
    assert list(starts) == ["../one.js", "../main.js"]
    assert lines[starts["../one.js"] + 1] == 'const one = fail("one", 2);'
    assert lines[starts["../main.js"] + 1] == "  one: first,"
    assert lines[starts["../main.js"] + 3] == 'fail("main", 4);'


@pytest.mark.parametrize(
    "line", ["export default 1;", "export let count = 0;", 'import * as all from "./a.js";', "use(import.meta.url);"]
)
def test_a_form_that_joining_would_change_is_refused_with_its_place(files, line):
    with pytest.raises(ValueError, match=r"static/main\.js:2 cannot be joined"):
        join(files(main=f"// A comment.\n{line}\n"), "main.js")


def test_the_script_is_compressed_only_for_those_who_ask(site):
    http, path = site().client(), "/static/any/joined/annotate.js"
    plain, small = (http.get(path, headers={"accept-encoding": coding}) for coding in ("identity", "gzip"))
    assert plain.text == small.text
    assert "content-encoding" not in plain.headers
    assert int(small.headers["content-length"]) < len(plain.content) / 3
    assert http.get(f"{path}.map").json()["version"] == 3
