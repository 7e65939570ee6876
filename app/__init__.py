"""Dissensus: a web annotation server that keeps disagreement."""
