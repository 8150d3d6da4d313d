"""Names, the daily deal, shared runs and races. All is private until a player shares it."""
