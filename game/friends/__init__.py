"""The Friends page: your people, and what they have done since you looked."""
