"""Brings the database in step with the config and the item files."""
