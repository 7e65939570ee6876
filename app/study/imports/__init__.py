"""Answers that were given elsewhere."""
