import asyncio
from concurrent.futures import Future

import pytest

from dissensus.problems import Unavailable
from dissensus.web.waiting import result_within


@pytest.mark.parametrize("has_begun", [False, True])
def test_late_work_is_dropped_unless_it_has_begun(has_begun, caplog):
    future = Future()
    if has_begun:
        future.set_running_or_notify_cancel()
    with pytest.raises(Unavailable, match="no reply within"):
        asyncio.run(result_within(0.001, future))
    assert future.cancelled() != has_begun
    if has_begun:
        future.set_result(None)  # after the loop has closed
    assert not caplog.records
