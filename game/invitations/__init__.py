"""The owner's invitations, and the way in for a stranger."""
