"""What the lead looks into, and does about it."""
