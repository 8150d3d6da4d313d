"""Your data: the recovery key, devices and their links, export, import and deletion."""
