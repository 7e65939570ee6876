"""Builds real studies, servers and browsers for the tests."""
