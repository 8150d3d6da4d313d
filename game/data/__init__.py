"""Your data: devices and their links, export, import and deletion."""
