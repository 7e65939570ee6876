"""Runs every benchmark at its default size, a folder of them, or one with its own options.

python -m benchmarks
python -m benchmarks speed
python -m benchmarks speed.exports --help
"""

import subprocess
import sys
from pathlib import Path

FOLDER = Path(__file__).parent


def benchmarks() -> list[str]:
    """The modules that can be run. The others hold what these share."""
    files = (file for file in sorted(FOLDER.glob("*/*.py")) if 'if __name__ == "__main__"' in file.read_text())
    return [f"{file.parent.name}.{file.stem}" for file in files]


def main(wanted: str = "", *options: str) -> None:
    chosen = [name for name in benchmarks() if wanted in ("", name, name.partition(".")[0])]
    if not chosen:
        sys.exit(f"There is no benchmark {wanted}. Choose from: {', '.join(benchmarks())}")
    failed = []
    for name in chosen:
        print(f"\n## {name}", flush=True)
        if subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *options], cwd=FOLDER.parent).returncode:
            failed.append(name)
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")


main(*sys.argv[1:])
