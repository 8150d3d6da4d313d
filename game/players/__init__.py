"""Who is playing, with no accounts."""
