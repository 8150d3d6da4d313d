import os

_SETTINGS = ("DATABASE_URL", "REDIS_URL", "DJANGO_SETTINGS_MODULE")


def is_setting(name):
    """Whether this variable could point a test at the developer's own data."""
    return name in _SETTINGS or name.startswith("BLOCKFIT_")


def clean_environment():
    return {name: value for name, value in os.environ.items() if not is_setting(name)}
