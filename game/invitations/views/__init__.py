"""The pages of whoever is invited, and the owner's."""
