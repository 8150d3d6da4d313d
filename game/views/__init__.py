"""Each view reads a request, calls a service or a page, and chooses a response."""
