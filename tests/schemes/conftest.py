from contextlib import ExitStack

import pytest

from support.listening import listening


@pytest.fixture
def online(site):
    """A `site` with a `url`."""
    with ExitStack() as stack:

        def start(items=3, **keys):
            started = site(items, **keys)
            started.url = stack.enter_context(listening(started))
            return started

        yield start
