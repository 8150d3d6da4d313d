"""The journey, endless puzzles, the player's own, and any puzzle as a link."""
