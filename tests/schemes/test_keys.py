import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dissensus.schemes.keys import assign_keys
from support.schemes import Form, scheme


def keys_of(*schemes):
    return ["".join(keys.values()) for keys in assign_keys(Form(*schemes).schemes).values()]


def radio(name, labels=("yes", "no"), **keys):
    return scheme("radio", name, labels=list(labels), **keys)


def test_each_scheme_gets_a_row_and_then_what_is_left_of_one():
    likerts = [scheme("likert", f"q{number}", size=5) for number in range(5)]
    assert keys_of(*likerts) == ["12345", "qwert", "asdfg", "zxcvb", "yuiop"]


def test_a_scheme_that_asks_goes_first_and_one_that_declines_gets_none():
    assert keys_of(radio("a"), radio("b", sequential_key_binding=True), radio("c", keybinding_strategy="none")) == [
        "qw",
        "12",
        "",
    ]


def test_a_point_is_chosen_by_its_own_digit():
    assert keys_of(scheme("likert", min_value=0, max_value=3)) == ["0123"]
    assert keys_of(scheme("likert", size=10)) == ["1234567890"]
    assert keys_of(scheme("likert", min_value=-1, max_value=1)) == ["qwe"]


def test_a_pair_gets_one_two_and_zero_before_others_are_served():
    assert keys_of(radio("a"), scheme("pairwise", allow_tie=True), scheme("triage", "t")) == ["as", "120", "qwe"]


def test_mnemonic_keys_are_the_first_free_letters():
    assert keys_of(radio("a", ["sad", "scared", "怒"], keybinding_strategy="mnemonic")) == ["sca"]


def test_a_key_that_two_schemes_want_goes_to_the_first_with_a_warning():
    both = (
        radio("a", keyboard_shortcuts={"yes": "y", "no": "n"}),
        radio("b", keyboard_shortcuts={"yes": "y", "no": "n"}),
    )
    assert keys_of(*both) == ["yn", "12"]
    assert [problem.severity for problem in Form(*both).problems] == ["warning", "warning"]


def test_a_capital_needs_shift_only_beside_its_small_letter():
    assert keys_of(radio("a", ["x", "y", "z"], keyboard_shortcuts={"x": "a", "y": "A", "z": "B"})) == ["aAb"]


@pytest.mark.parametrize(
    ("ending", "message"),
    [
        ("labels:\n    - {name: a, key_value: 1}\n    - {name: b, key_value: enter+a}", "cannot be used"),
        ("labels:\n    - {name: a, key_value: 1}\n    - {name: b, key_value: 1}", "already chooses 'a'"),
        ("labels: [a, b]\n    keyboard_shortcuts: {a: x,\n      b: x}", "already chooses 'a'"),
    ],
)
def test_an_unusable_key_fails_with_its_line(ending, message):
    start = "annotation_schemes:\n  - annotation_type: radio\n    name: q\n    description: Which?\n    "
    [problem] = Form(start + ending).problems
    assert (problem.severity, problem.line) == ("error", 7)
    assert message in problem.message


_SCHEMES = st.tuples(
    st.lists(st.sampled_from([None, *"12qaAs"]), min_size=1, max_size=12),
    st.sampled_from(["sequential", "mnemonic"]),
    st.sampled_from([None, True]),
)


@settings(max_examples=25)
@given(st.lists(_SCHEMES, min_size=1, max_size=4))
def test_no_key_is_ever_given_twice(drawn):
    schemes = [
        radio(
            f"q{number}",
            [{"name": f"label {at}", "key_value": key} for at, key in enumerate(keys)],
            keybinding_strategy=strategy,
            sequential_key_binding=asks,
        )
        for number, (keys, strategy, asks) in enumerate(drawn)
    ]
    given_out = "".join(keys_of(*schemes))
    assert len(set(given_out)) == len(given_out) > 0


def test_none_of_these_gets_a_key_that_no_label_wants():
    ticks = scheme("multiselect", labels=["a", "b"])
    assert keys_of(ticks, ticks | {"name": "r"}, ticks | {"name": "s", "min_selections": 1}) == ["120", "qwp", "as"]
    assert keys_of(scheme("likert", "r", size=10), ticks) == ["1234567890", "qwp"]
    assert keys_of(ticks | {"keybinding_strategy": "none"}) == [""]
