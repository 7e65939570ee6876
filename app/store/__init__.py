"""SQL: the tables, the connection, and the one query for current answers."""
