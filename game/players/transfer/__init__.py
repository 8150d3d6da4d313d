"""Moving a player's data: export, import, and the merge that an import and a device link share."""
