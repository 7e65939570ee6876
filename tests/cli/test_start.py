import subprocess
import sys

from support.servers import eventually


def test_a_start_loads_nothing_that_annotators_do_not_need():
    """These would double a restart's time."""
    command = [sys.executable, "-c", "import sys, dissensus.cli.start; print(*sys.modules)"]
    loaded = set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())
    assert not loaded & {"numpy", "scipy", "alembic", "pyarrow", "httpx", "dissensus.web.admin", "dissensus.jobs"}


def test_a_lone_worker_waits_for_the_study_to_be_started(project, site):
    files = project()
    command = [sys.executable, "-m", "dissensus", "worker", files.path]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as worker:
        try:
            assert "Waiting for `dissensus start`" in worker.stderr.readline()
            admin = site(files).admin
            eventually(lambda: admin.get("/admin/api/status").json()["worker_alive"])
        finally:
            worker.terminate()
    assert worker.returncode == 0
