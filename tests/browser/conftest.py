from contextlib import ExitStack

import pytest

from support.listening import listening
from support.studies import Project, Site


@pytest.fixture(scope="module")
def online(tmp_path_factory):
    """A `site` with a `url`, which lasts as long as the module: online(items=3, **config_keys)."""
    with ExitStack() as stack:

        def start(items=3, **keys):
            site = Site(Project(tmp_path_factory.mktemp("study"), items, **keys))
            stack.callback(site.close)
            site.url = stack.enter_context(listening(site))
            return site

        yield start
