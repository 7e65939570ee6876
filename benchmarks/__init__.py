"""Measurements for the manual. `make benchmark` runs them."""
