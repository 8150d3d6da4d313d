"""The game in Firefox and WebKit."""
