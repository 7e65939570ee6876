"""Measurements for the manual. `make benchmark` runs them."""

import sys
from pathlib import Path

# The benchmarks borrow the tests' simulated crowds and their throwaway PostgreSQL.
sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
