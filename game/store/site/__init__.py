"""What is kept for the whole site, and not for one player or run."""
