"""What is derived from the answers."""
