import pytest

from dissensus.store import migrating
from support import blank


@pytest.fixture(autouse=True)
def real_migrations(monkeypatch):
    """These tests are about migrating, so nothing is replayed for them."""
    monkeypatch.setattr(migrating, "upgrade", blank.upgrade)
