"""Groups: people who play the same game from week to week."""
