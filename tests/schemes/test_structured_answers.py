"""Spans, links, rankings, best-worst choices and hierarchies: their configs, and what they accept."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dissensus.config import load_config
from dissensus.problems import UserError
from dissensus.schemes.cells import list_cell
from dissensus.schemes.form import InvalidAnswers, parse_answers
from dissensus.schemes.span import Spans
from dissensus.schemes.variables import Marks, Span
from support.structured import BWS, HIERARCHY, RANKING, SPAN, SPAN_LINK, span

TEXT = "😀 Ana met Bo in Rio"
ITEM = {"text": TEXT, "outputs": ["same", "same", "other"]}
ANA, BO, RIO = (span(TEXT, words) for words in ("Ana", "Bo", "Rio"))
MARKED = [ANA | {"label": "person"}, BO | {"label": "person"}, RIO | {"label": "place"}]

TYPED_LINKS = {
    "annotation_type": "span_link",
    "name": "ties",
    "description": "Link them.",
    "span_schema": "names",
    "link_types": [
        {"name": "with", "max_spans": 3},
        {"name": "visits", "directed": True, "allowed_source_labels": ["person"], "allowed_target_labels": ["place"]},
    ],
}
LISTED = {"annotation_type": "ranking", "name": "order", "description": "Rank.", "items_key": "outputs"}


def link(label, *ends):
    return {"label": label, "spans": list(ends)}


@pytest.fixture
def form(project):
    return lambda *schemes, **keys: (
        load_config(project(annotation_schemes=list(schemes), **keys).path).annotation_schemes
    )


@pytest.fixture
def parse(form):
    """The stored value of an answer to a scheme. Links get marked spans to join."""

    def stored(scheme, sent):
        beside = {"names": MARKED} if scheme["annotation_type"] == "span_link" else {}
        schemes = form(SPAN, scheme) if beside else form(scheme)
        return parse_answers(schemes, beside | {scheme["name"]: sent}, ITEM)[scheme["name"]]

    return stored


@pytest.mark.parametrize(
    ("scheme", "sent", "stored"),
    [
        (SPAN, [*reversed(MARKED), MARKED[0]], MARKED),
        (SPAN, [{"start": 2, "end": 5, "label": "person"}], MARKED[:1]),
        (SPAN | {"required": True}, [], []),
        (SPAN | {"annotation_type": "highlight", "bad_text_label": {"label_content": "Junk"}}, "bad_text", "bad_text"),
        (
            SPAN | {"target_field": "outputs"},
            [{"start": 10, "end": 15, "label": "place"}],
            [span("same\nsame\nother", "other", "place")],
        ),
        (SPAN_LINK, [link("knows", BO, ANA), link("knows", ANA, BO)], [link("knows", ANA, BO), link("knows", BO, ANA)]),
        (TYPED_LINKS, [link("with", RIO, ANA, BO), link("with", BO, RIO, ANA)], [link("with", ANA, BO, RIO)]),
        (RANKING, ["rum", ["tea"], "milk"], ["rum", "tea", "milk"]),
        (RANKING | {"allow_ties": True}, [["rum", "tea"], "milk"], [["tea", "rum"], ["milk"]]),
        (LISTED, ["B", "C", "A"], ["B", "C", "A"]),
        (BWS, {"worst": "A", "best": "D"}, {"best": "D", "worst": "A"}),
        (HIERARCHY, ["Art > Other", "Optics"], ["Optics", "Art > Other"]),
        (HIERARCHY | {"auto_select_parent": True, "max_selections": 1}, ["Optics"], ["Science", "Physics", "Optics"]),
        (HIERARCHY | {"taxonomy": {"Sport": None, "No": ["1.10"]}}, ["1.10", "Sport"], ["Sport", "1.10"]),
    ],
)
def test_an_answer_is_stored_in_one_form(parse, scheme, sent, stored):
    assert parse(scheme, sent) == stored
    assert parse(scheme, stored) == stored


@pytest.mark.parametrize(
    ("scheme", "sent", "why"),
    [
        (SPAN, [{"start": 3, "end": 6, "label": "person", "text": "Ana"}], 'is "na ", not "Ana"'),
        (SPAN, [{"start": 2, "end": 2, "label": "person"}], "does not fit"),
        (SPAN, [{"start": -3, "end": 19, "label": "person"}], "does not fit"),
        (SPAN, [{"start": 16, "end": 20, "label": "person"}], "from 0 to 19"),
        (SPAN, [{"start": True, "end": "5", "label": "person"}], "does not fit"),
        (SPAN, [ANA | {"label": ["person"]}], "person, place"),
        (SPAN, "bad_text", "Send a list"),
        (SPAN | {"allow_overlapping": False}, [*MARKED, span(TEXT, "na met", "place")], "overlap"),
        (SPAN_LINK, [link("knows", ANA, ANA)], "two different spans"),
        (SPAN_LINK, [link("knows", ANA, BO, RIO)], "two different spans"),
        (SPAN_LINK, [{"label": "knows"}], "Send a list"),
        (SPAN_LINK, [link("knows", ANA, span(TEXT, "met"))], '"met" is linked but not marked'),
        (TYPED_LINKS, [link("visits", RIO, ANA)], "cannot join"),
        (RANKING, ["tea"], "Still to place: milk, rum"),
        (RANKING, ["tea", "tea", "rum"], "ranked twice"),
        (RANKING, [["tea", "milk"], "rum"], "Ties are not allowed"),
        (RANKING, [[["tea"]], "milk", "rum"], "tea, milk, rum"),
        (BWS, {"best": "A"}, "both a best and a worst"),
        (BWS, {"best": "A", "worst": "A"}, "must differ"),
        (BWS | {"items_key": "outputs"}, {"best": "A", "worst": "D"}, "A, B, C"),
        (HIERARCHY, ["Other"], "Science > Physics > Other, Art > Other"),
        (HIERARCHY, [{}], "Science, Physics"),
        (HIERARCHY | {"max_selections": 1}, ["Art", "Music"], "at most 1"),
    ],
)
def test_a_bad_answer_is_refused_with_its_reason(parse, scheme, sent, why):
    with pytest.raises(InvalidAnswers, match=why):
        parse(scheme, sent)


@pytest.mark.parametrize(
    ("schemes", "keys", "why"),
    [
        ([SPAN | {"span_mode": "temporal"}], {}, r"config.yaml:\d+: error: span_mode 'temporal' is not supported"),
        ([SPAN_LINK], {}, "Add a span scheme"),
        ([SPAN, SPAN_LINK | {"source_scheme": "nmaes"}], {}, "No span scheme is named 'nmaes'"),
        ([SPAN, SPAN | {"name": "more", "target_field": "title"}, SPAN_LINK], {}, "spans of one field"),
        ([SPAN | {"labels": ["person"]}, TYPED_LINKS], {}, "'place' is not a label"),
        ([RANKING | {"items_key": "outputs"}], {}, "labels or from items_key"),
        ([BWS | {"tuple_size": 3}], {"bws_config": {"tuple_size": 4}}, "tuple_size differs"),
        ([HIERARCHY | {"taxonomy": {"Art": ["Music", "Music"]}}], {}, "stands twice"),
        ([HIERARCHY | {"taxonomy": "topics.json"}], {}, "write a block"),
    ],
)
def test_a_bad_config_is_refused_with_its_mend(form, schemes, keys, why):
    with pytest.raises(UserError, match=why):
        form(*schemes, **keys)


@given(st.text("ab \r\n😀\u0301\u200dא", min_size=1), st.data())
def test_spans_are_the_same_in_any_order_and_quote_their_text(text, data):
    scheme = Spans.model_validate(SPAN).for_item({"text": text})
    edges = st.lists(st.integers(0, len(text)), min_size=2, max_size=2, unique=True).map(sorted)
    sent = [{"start": start, "end": end, "label": "place"} for start, end in data.draw(st.lists(edges))]
    stored = scheme.parse(sent)
    assert scheme.parse(data.draw(st.permutations(sent))) == stored
    assert all(mark["text"] == text[mark["start"] : mark["end"]] for mark in stored)


def test_spans_and_links_lie_in_the_text_key_by_default(form):
    spans, links = form(SPAN, SPAN_LINK, item_properties={"id_key": "id", "text_key": "body"})
    [(_, marks)] = spans.for_item({"body": TEXT}).observe(MARKED[:1])
    assert marks == Marks(TEXT, frozenset({Span(2, 5, "person")}))
    [(_, marks)] = links.for_item({"body": TEXT}).observe([link("knows", ANA, BO), link("visits", RIO, BO)])
    assert sorted(map(tuple, marks.spans)) == [(2, 12, "knows →"), (10, 19, "visits ←")]


def test_links_that_differ_only_inside_are_told_apart_in_the_report_and_the_vote(site):
    study = site([{"id": "i1", "text": TEXT}], annotation_schemes=[SPAN, SPAN_LINK | {"aggregation": "majority"}])
    for name, place in [("a", RIO), ("b", RIO), ("c", span(TEXT, "in Rio"))]:
        study.annotator(name).answer(names=[MARKED[0], place | {"label": "place"}], ties=[link("visits", ANA, place)])
    agreement = study.report()["schemes"]["ties::links"]["agreement"]
    assert agreement["span_f1_exact"]["value"] == pytest.approx(1 / 3)  # one pair of three
    assert agreement["span_f1_overlap"]["value"] == 1
    [voted] = study.export("final")[1]["value"]["links"]
    assert voted == link("visits", ANA, RIO) | {"text": "Ana met Bo in Rio"}


def test_renaming_a_label_leaves_quoted_text_alone(form):
    [scheme] = form(SPAN)
    assert scheme.relabel([span("a place", "place", "place")], {"place": "town"}) == [span("a place", "place", "town")]


def test_tied_options_get_the_mean_of_their_ranks(form):
    [scheme] = form(RANKING | {"allow_ties": True})
    ranks = {variable.part: rank for variable, rank in scheme.observe([["rum"], ["tea", "milk"]])}
    assert ranks == {"rum": 1, "tea": 2.5, "milk": 2.5}


def test_comma_joined_names_may_hold_commas():
    names = ["War", "War, Civil War", "Sports"]
    assert list_cell("War, Civil War,War, Sports,Chess", names) == ["War, Civil War", "War", "Sports", "Chess"]
    assert list_cell("", names) == []


def test_a_renamed_node_keeps_its_answers(site):
    study = site(1, annotation_schemes=[HIERARCHY | {"taxonomy": {"Art": ["Music"]}}])
    study.annotator("ana").answer(topics=["Music"])
    sound = {"name": "Sound", "renamed_from": "Music", "children": ["Jazz"]}
    study.restart(annotation_schemes=[HIERARCHY | {"taxonomy": {"Art": [sound]}}])
    assert study.labels() == {("i1", "ana", "topics"): ["Sound"]}
    assert list(study.study.config.schemes["topics"].nodes) == ["Art", "Sound", "Jazz"]
