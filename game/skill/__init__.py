"""Whether a player is getting better: their rating, their habits, and the page that shows both."""
