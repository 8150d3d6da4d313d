"""Who is in a group: making one, its invitation, joining, leaving and leading."""
