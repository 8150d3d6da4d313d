"""The owner's view of the scheduled backups, and what they can do about them."""
