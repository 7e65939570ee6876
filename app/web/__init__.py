"""HTTP. A route parses, authorises, calls one use case and presents the result."""
