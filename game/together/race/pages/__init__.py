"""What a room shows on its page, its screen and the game page."""
