"""The owner's addresses."""
