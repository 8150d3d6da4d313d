"""Live pages: a few named parts, rendered again whenever one of their topics has news."""
