import json
import random
import shlex

import pytest

from dissensus.problems import UserError
from support.commands import invoke
from support.commands import run as shell


@pytest.fixture
def brexit(shared):
    return shared / "datasets" / "hs_brexit"


def run(*arguments):
    return invoke("analyze", *arguments).stdout


def saved(tmp_path, text):
    (tmp_path / "labels.csv").write_text(text)
    return tmp_path / "labels.csv"


def scheme(*arguments):
    return json.loads(run(*arguments, "--json"))["schemes"]["label"]


def table(tmp_path, **answers):
    rows = [{"item": i, "annotator": a, "label": v} for a, values in answers.items() for i, v in enumerate(values)]
    path = tmp_path / "labels.jsonl"
    path.write_text("\n".join(map(json.dumps, rows)))
    return path


def test_order_sets_the_ordinal_scale(tmp_path):
    path = table(tmp_path, a="LMHHLM", b="MMHMLH")
    assert "Alpha is 0.59" in run(path, "--order", "L,M,H")
    with pytest.raises(UserError, match="'H' is not in --order"):
        run(path, "--order", "L,M")


def test_all_or_nothing_distributions_have_the_nominal_alpha(tmp_path):
    a, b = "yyyynnnnyn", "yyynnnnyyn"
    hard = scheme(table(tmp_path, a=a, b=b))["agreement"]
    soft = scheme(table(tmp_path, a=[{v: 100} for v in a], b=[{v: 100} for v in b]))["agreement"]
    assert hard["mean_cohen_kappa"]["value"] == pytest.approx(0.6)
    assert soft["krippendorff_alpha"]["value"] == pytest.approx(hard["krippendorff_alpha"]["value"])
    assert soft["mean_total_variation"]["value"] == pytest.approx(0.2)


def test_span_f1_tells_exact_from_overlapping(tmp_path):
    one, two, longer = ({"start": start, "end": end, "label": "x"} for start, end in [(0, 2), (4, 6), (4, 8)])
    found = scheme(table(tmp_path, a=[[one, two], []], b=[[longer, one], []]))["agreement"]
    assert (found["span_f1_exact"]["value"], found["span_f1_overlap"]["value"]) == (0.5, 1)


def test_a_minority_is_competent_within_its_group(brexit):
    found = scheme(brexit / "labels.csv", "--annotators", brexit / "annotators.csv")
    scores = [annotator["group_competence"]["group"] for annotator in found["annotators"]]
    assert min(scores) >= 0.5
    assert {annotator["verdict"] for annotator in found["annotators"]} == {"engaged"}
    assert scores[:3] == pytest.approx([0.53, 0.58, 0.72], abs=0.01)
    comparison = found["groups"]["group"]
    assert [group["alpha"]["value"] for group in comparison["groups"]] == pytest.approx([0.5816, 0.4337], abs=1e-4)
    assert comparison["p_value"] == comparison["smallest_p"] == 0.1
    assert "So few people" in comparison["reading"]


def test_clickers_alone_are_sent_to_review(tmp_path, brexit):
    coin = random.Random(0)
    added = "".join(f"i{i:05},random,{coin.choice('01')}\ni{i:05},constant,0\n" for i in range(1, 1121))
    (tmp_path / "labels.csv").write_text((brexit / "labels.csv").read_text() + added)
    annotators = scheme(tmp_path / "labels.csv")["annotators"]
    assert [annotator["id"] for annotator in annotators if annotator["verdict"] == "review"] == ["constant", "random"]


def test_a_data_frames_floats_are_the_same_labels_as_its_integers(tmp_path):
    found = scheme(saved(tmp_path, "item,a,b\n1,1,1.0\n2,0,0.0\n3,1,\n"))
    assert found["agreement"]["raw_agreement"]["value"] == 1


def test_numbers_give_the_order_and_an_unused_point_keeps_its_place(tmp_path):
    path = table(tmp_path, a=[8, 9, 11, 11], b=[9, 9, 11, 8])
    assert [one["label"] for one in scheme(path, "--level", "ordinal")["labels"]] == ["8", "9", "10", "11"]
    assert scheme(path, "--level", "ordinal") == scheme(path, "--order", "8,9,10,11")


@pytest.mark.parametrize(
    ("a", "b", "level"),
    [
        ([step / 7 for step in range(30)], [step / 6 for step in range(30)], "interval"),
        (range(0, 90, 3), range(1, 91, 3), "interval"),
        (range(100, 130), [*range(100, 125), 103, 111, 120, 101, 109], "nominal"),  # codes, which people mostly share
        (
            ["The first is much the better", "The second is much the better"] * 4,
            ["The first is much the better"],
            "nominal",
        ),
    ],
)
def test_the_level_is_read_off_the_values(tmp_path, a, b, level):
    assert scheme(table(tmp_path, a=a, b=b), "--only", "agreement")["level"] == level


@pytest.mark.parametrize("pattern", ["I have this to say of item {}", "word{}"])
def test_labels_that_are_as_many_as_the_rows_give_no_figure(tmp_path, pattern):
    path = table(tmp_path, a=map(pattern.format, range(30)), b=map(pattern.format, range(30, 60)))
    with pytest.raises(UserError, match=r"(?s)like free text.*--level nominal"):
        run(path)


def test_an_items_text_and_fields_come_along(tmp_path):
    rows = "".join(f"t{item},{who},Text {item},news,{item}{who},{'yn'[who == 'b']}\n" for item in "12" for who in "ab")
    path = saved(tmp_path, "item,annotator,text,topic,seconds,label\n" + rows)
    assert [(item["text"], item["fields"]) for item in scheme(path)["items"]] == [
        ("Text 1", {"topic": "news"}),
        ("Text 2", {"topic": "news"}),
    ]
    assert "Text 2" in run(path)


def test_the_first_line_and_the_json_say_how_the_table_was_read(tmp_path):
    path = saved(tmp_path, "id,rater_id,label,seconds\nt1,a,Yes,3\nt1,b,yes,4\nt2,a,yes,5\nt2,b,no,6\n")
    line = (
        "Read as: one row for each label; item `id`, annotator `rater_id`, label `label`; 4 labels, 2 items, "
        "2 annotators; `Yes` and `yes` are one label; 1 column not used (`seconds`)"
    )
    assert run(path).splitlines()[0] == json.loads(run(path, "--json"))["read_as"]["text"] == line


def test_a_doubt_ends_with_a_command_that_can_be_pasted(tmp_path, capfd):
    path = saved(tmp_path, "item,annotator,my mood,sureness\n1,a,x,lo\n1,b,y,hi\n2,a,y,hi\n2,b,x,hi\n")
    refused = shell(capfd, "analyze", path, "--json")
    command = shlex.split(refused.err.splitlines()[2])
    assert (refused.code, refused.out, command[0]) == (1, "", "dissensus")
    assert list(json.loads(shell(capfd, *command[1:]).out)["schemes"]) == ["my mood", "sureness"]


@pytest.mark.parametrize(("good", "bad"), [({"x": 1}, '{"x": 1'), ({"x": 1}, {"x": 0}), (["x"], '["x"')])
def test_a_damaged_cell_is_refused_by_its_line(tmp_path, good, bad):
    with pytest.raises(UserError, match=r"labels.jsonl:3: .*does not fit"):
        run(table(tmp_path, a=[good, good, bad]))


def test_another_tools_columns_do_not_drop_rows(tmp_path):
    rows = "".join(f"{item},{who},label,{item},gpt,note\n" for item in "12" for who in "ab")
    found = scheme(saved(tmp_path, "item,annotator,scheme,label,model,extra\n" + rows))
    assert found["agreement_counts"]["labels"] == 4


def test_the_summary_names_who_is_under_review_and_keeps_text_from_steering_the_terminal(tmp_path):
    shown = run(table(tmp_path, a="yn" * 30, b="yn" * 30, c="yn" * 30, **{"\x1b[2J": "y" * 60}))
    assert "3 engaged, 1 review" in shown and "lone dissent" in shown and "\x1b" not in shown


@pytest.mark.parametrize("only", [(), ("--only", "agreement"), ("--only", "mace")])
def test_the_report_is_saved_as_a_page(tmp_path, only):
    run(table(tmp_path, a=["<b>", "n", "n"], b=["<b>", "n", "<b>"]), "--html", tmp_path / "report.html", *only)
    page = (tmp_path / "report.html").read_text()
    assert "labels.jsonl" in page and "&lt;b&gt;" in page


def test_a_page_is_never_saved_over_the_labels(tmp_path):
    path = table(tmp_path, a="yn", b="yn")
    with pytest.raises(UserError, match="would overwrite"):
        run(path, "--html", path)


def test_among_several_schemes_an_order_is_for_the_one_that_uses_its_labels(tmp_path):
    rows = "".join(f"{item},a,size,{size},ordinal\n{item},a,ok,yes,nominal\n" for item, size in enumerate("SL"))
    path = saved(tmp_path, "item,annotator,scheme,value,kind\n" + rows)
    assert "answers to `size` (their order is not in the table" in run(path) and "size (" not in run(path)
    schemes = json.loads(run(path, "--order", "S,M,L", "--json"))["schemes"]
    assert {name: found["level"] for name, found in schemes.items()} == {"ok": "nominal", "size": "ordinal"}
