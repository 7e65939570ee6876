"""How often the statistics are right, on simulated crowds."""
