"""The digest that the database holds in place of a text, such as a token or a path."""

import hashlib


def sha256_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
