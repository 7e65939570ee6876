import asyncio
from concurrent.futures import Future, ThreadPoolExecutor

import pytest

from dissensus.problems import Unavailable
from dissensus.web.waiting import result_within


@pytest.mark.parametrize("has_begun", [False, True])
def test_late_work_is_dropped_unless_it_has_begun(has_begun, caplog):
    future = Future()
    if has_begun:
        future.set_running_or_notify_cancel()
    # Playwright may have left its event loop running in this thread.
    with ThreadPoolExecutor(1) as thread, pytest.raises(Unavailable, match="no reply within"):
        thread.submit(asyncio.run, result_within(0.001, future)).result()
    assert future.cancelled() != has_begun
    if has_begun:
        future.set_result(None)  # after the loop has closed
    assert not caplog.records
