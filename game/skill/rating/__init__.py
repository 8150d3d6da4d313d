"""A rating from matches against the opponents. It is worked out from their results, and never stored."""
