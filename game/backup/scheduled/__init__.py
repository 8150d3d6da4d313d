"""The backups that a running site makes by itself. docs/hosting/backups.md describes them."""
