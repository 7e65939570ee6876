"""From observations to one report."""
