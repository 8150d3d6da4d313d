"""A copy of the source that a test may edit."""

import shutil

from tests.support.editions import ROOT


def copy_source(folder):
    """Returns the environment in which `blockfit` and the scripts run from the copy."""
    for package in ("blockfit_site", "game", "frontend", "seeds", "scripts"):
        shutil.copytree(ROOT / package, folder / package)
    return {"PYTHONPATH": str(folder)}


def replace_in(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new, 1))


def append_to(path, text):
    path.write_text(path.read_text() + text)
