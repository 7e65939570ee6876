import gc
import os
import shutil
import tempfile
from itertools import count
from pathlib import Path
from unittest.mock import patch

import pytest
from argon2 import PasswordHasher
from hypothesis import settings
from playwright.sync_api import Error as PlaywrightError
from playwright.sync_api import sync_playwright

from support import blank, compiled
from support.forked import ForkedServer
from support.pgbouncer import PgBouncer, pgbouncer_program
from support.postgres import Postgres, binaries
from support.servers import Server
from support.studies import UNTIL_THE_END, Project, Site

gc.set_threshold(20_000)  # as the command does
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")

LACKING = "NOT INSTALLED: "
# A test's page is gone before emulating a graphics card, optimising scripts or collecting garbage early could pay off.
SHORT_LIVED_PAGES = [
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--js-flags=--no-turbofan --no-maglev --no-flush-bytecode --min-semi-space-size=32 --single-threaded-gc",
]


def lacking(what):
    """Skip for want of a program. CI installs them all, so there it is a failure."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(LACKING + what)


def pytest_configure():
    """Workers, servers and the browser inherit these settings."""
    # Waiting for a disk to sync or delete files would take much of the run, and no test cuts the power.
    memory = Path("/dev/shm")
    if "TMPDIR" not in os.environ and os.access(memory, os.W_OK) and shutil.disk_usage(memory).free > 2**31:
        os.environ["TMPDIR"] = tempfile.tempdir = str(memory)
    # The workers fill the cores already, and an idle BLAS thread spins.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        given = item.callspec.params if hasattr(item, "callspec") else {}
        on_postgresql = given.get("backend") == "postgresql" or "postgres" in item.fixturenames
        if on_postgresql or given.get("browser_name") == "firefox" or item.path.parent.name == "faults":
            item.add_marker(pytest.mark.operations)


def pytest_collection_finish():
    gc.freeze()  # as the server does, so that no collection walks the loaded modules again


def pytest_terminal_summary(terminalreporter):
    reasons = [report.longrepr[2].partition(LACKING)[2] for report in terminalreporter.stats.get("skipped", [])]
    for reason in sorted(set(reasons) - {""}):
        terminalreporter.write_sep("!", f"{reasons.count(reason)} TESTS DID NOT RUN", red=True, bold=True)
        terminalreporter.write_line(f"They need {reason}")


@pytest.fixture(scope="session", autouse=True)
def quick_sites():
    """Servers in processes of their own still hash passwords at full cost, and run every migration."""
    cheap_hashing = patch("dissensus.study.people.accounts._hasher", PasswordHasher(1, 8, 1))
    with UNTIL_THE_END, compiled.once(), blank.replaying_migrations(), cheap_hashing:
        yield


@pytest.fixture(scope="session")
def shared():
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the folder ../shared, which holds other people's data, is absent")
    return folder


@pytest.fixture(scope="session")
def postgres():
    if binaries() is None:
        lacking("PostgreSQL. Install it, for example with `apt-get install postgresql` or `brew install postgresql`.")
    server = Postgres()
    yield server
    server.remove()


@pytest.fixture(scope="session")
def pgbouncer(postgres):
    if pgbouncer_program() is None:
        lacking("PgBouncer. Install it, for example with `apt-get install pgbouncer` or `brew install pgbouncer`.")
    pooler = PgBouncer(postgres)
    yield pooler
    pooler.stop()


@pytest.fixture(scope="session")
def dropping_pgbouncer(postgres, pgbouncer):
    """One that was told to ignore start-up options."""
    pooler = PgBouncer(postgres, ignored="options")
    yield pooler
    pooler.stop()


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_databases"):
        metafunc.parametrize("backend", ["sqlite", "postgresql"])
    if metafunc.definition.get_closest_marker("both_browsers"):
        metafunc.parametrize("browser_name", ["chromium", "firefox"])


@pytest.fixture
def backend():
    return "sqlite"


@pytest.fixture
def project(tmp_path, backend, request):
    """Writes a study's files: project(items=3, **config_keys)."""
    folders = (tmp_path / f"study{number}" for number in count())

    def write(items=3, **keys):
        url = request.getfixturevalue("postgres").new_database() if backend == "postgresql" else None
        return Project(next(folders), items, **{"database_url": url, **keys})

    return write


@pytest.fixture
def site(project, request):
    """Serves a study in this process: site(items=3, **config_keys), or site(a_project)."""

    def start(items=3, **keys):
        started = Site(items if isinstance(items, Project) else project(items, **keys))
        request.addfinalizer(started.close)
        return started

    return start


@pytest.fixture
def server(project, request):
    """Runs `dissensus start`: server(items=3, *flags, **config_keys), or server(a_project, *flags).

    With `forked=False` it gets a new interpreter, as from a shell.
    """

    def start(items=3, *flags, forked=True, **keys):
        files = items if isinstance(items, Project) else project(items, **keys)
        started = (ForkedServer if forked else Server)("start", files.path, *flags, project=files, wait=False)
        request.addfinalizer(started.kill)
        started.wait_until_up()
        return started

    return start


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


def first_on_path(*programs):
    return next(filter(None, map(shutil.which, programs)), None)


@pytest.fixture(scope="session")
def chromium(playwright):
    quickest = first_on_path("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    try:
        launched = playwright.chromium.launch(executable_path=quickest, args=SHORT_LIVED_PAGES)
    except PlaywrightError:
        lacking("Chromium. Put `chromium` on PATH, or run `.venv/bin/playwright install --with-deps chromium`.")
    yield launched
    launched.close()


@pytest.fixture(scope="session")
def firefox(playwright):
    """The Firefox that people install, driven over WebDriver BiDi."""
    program = first_on_path("firefox-esr", "firefox")
    if program is None:
        lacking("Firefox. Put `firefox` on PATH, for example with `apt-get install firefox-esr`.")
    try:
        launched = playwright.firefox.launch(channel="moz-firefox", executable_path=program)
        launched.new_context().close()
    except PlaywrightError as error:
        lacking(f"a Firefox that the Playwright of constraints.txt can drive. {error.message.splitlines()[0]}")
    yield launched
    launched.close()


@pytest.fixture
def browser_name():
    return "chromium"


@pytest.fixture
def browser(browser_name, request):
    return request.getfixturevalue(browser_name)


@pytest.fixture
def new_page(browser):
    """Opens a page in a browser of its own: new_page(**context_options). A script error or a policy breach fails.

    Only a page opened with `routed=True` may use `page.route`. Chromium starts intercepting a little after the first
    route is set, and stops after the last is gone, and a request in either gap slips by or hangs. A route that never
    matches keeps it on throughout. That also turns the cache off, so it is not for every page.
    """
    contexts, faults = [], []

    def open_page(routed=False, **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        if routed:
            page.route("**/never-requested", lambda route: route.abort())
        else:
            page.route = lambda *_, **__: pytest.fail("Open this page with new_page(routed=True).")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
