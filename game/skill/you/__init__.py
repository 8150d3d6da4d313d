"""You: the page that says whether a player is getting better."""
