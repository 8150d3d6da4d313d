"""The tokens in addresses that are sent to others. Released migrations name this module."""

import secrets


def unguessable() -> str:
    return secrets.token_urlsafe(16)
