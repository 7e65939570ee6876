"""Computes a large study's figures for a page in a child process, where that slows no annotator's request."""

import pickle
from collections.abc import Callable
from functools import partial
from typing import TypeVar, cast

from ..context import Study
from .child_process import in_child_if_large
from .table import Pieces

T = TypeVar("T")

LARGE_STUDY = 100_000
"""Items and submissions together. The figures of fewer take less time than a process needs to load SciPy."""


def computed(study: Study, compute: Callable[[Study], T]) -> T:
    """The function and its result must be picklable."""
    state = study.refresh()
    if state.item_count + state.data_version < LARGE_STUDY:
        return compute(study)
    return cast(T, pickle.loads(b"".join(in_child_if_large(study, partial(_pickled, compute)))))


def _pickled(compute: Callable[[Study], object], study: Study) -> Pieces:
    yield pickle.dumps(compute(study))
