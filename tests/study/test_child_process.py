"""A job in a child process fails as it would here, and only a killed one is put down to memory."""

import operator
import os
import pickle
import signal
from functools import partial

import pytest

from dissensus.problems import Advice, Doubt, Problem
from dissensus.study.child_process import ChildLost, in_child


def test_a_crash_is_raised_as_itself_with_the_childs_traceback():
    with pytest.raises(TypeError, match="unsupported operand") as crash:
        list(in_child(partial(operator.add, 1), print))
    assert "in _work" in crash.value.__notes__[0]


@pytest.mark.parametrize(
    ("ending", "fate"),
    [
        ((os._exit, (3,)), "stopped with the exit code 3"),
        ((signal.raise_signal, (signal.SIGTERM,)), "was ended by signal 15"),
        ((signal.raise_signal, (signal.SIGKILL,)), "was ended, perhaps for lack of memory"),
    ],
)
def test_a_child_that_ends_without_a_word_is_reported_by_how_it_ended(ending, fate):
    class EndsWhenLoaded:
        def __reduce__(self):
            return ending

    with pytest.raises(ChildLost, match=fate):
        list(in_child(EndsWhenLoaded(), print))


def test_a_doubt_keeps_its_advice_on_its_way_to_the_parent():
    doubt = Doubt(Problem("Codes or counts?"), Advice("If they are codes", ["--codes"]))
    assert pickle.loads(pickle.dumps(doubt)).with_command(["run"]) == doubt.with_command(["run"])


def test_a_server_at_the_lowest_priority_does_not_try_to_raise_its_childs(monkeypatch):
    """Only root may raise a priority, so under `nice -n 19` every large download failed."""
    asked = []
    monkeypatch.setattr(os, "getpriority", lambda *_: 19)
    monkeypatch.setattr(os, "setpriority", lambda *arguments: asked.append(arguments[-1]))
    with pytest.raises(TypeError):
        list(in_child(partial(operator.add, 1), print, low_priority=True))
    assert asked == [19]
