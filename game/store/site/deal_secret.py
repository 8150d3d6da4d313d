"""The data folder keeps a copy of the daily deals' secret, so that losing the database changes no deal."""

import hashlib
import tempfile
from pathlib import Path

from django.conf import settings

from game.models import DealSecret


def secret_file() -> Path:
    return Path(settings.DATA_DIR, "deal-secret")


def site_mark() -> str:
    """Tells one site's data from another's, as the secret goes wherever the data does."""
    return hashlib.sha256(f"site {DealSecret.of_site()}".encode()).hexdigest()[:32]


def keep_deal_secret() -> None:
    """The database's own counts. One that has none takes the folder's, or else a new one."""
    path = secret_file()
    copied = path.read_text("latin-1").strip() if path.exists() else ""
    if len(copied) == 64 and copied.isalnum():
        DealSecret.objects.get_or_create(pk=1, defaults={"value": copied})
    if (secret := DealSecret.of_site()) != copied:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".blockfit-") as scratch:
            draft = Path(scratch, path.name)
            draft.touch(0o600)
            draft.write_text(secret)
            draft.replace(path)
