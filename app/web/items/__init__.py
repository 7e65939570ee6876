"""Turns an item, or any other text of a user's, into safe HTML."""
