"""Annotation types: a module each."""
