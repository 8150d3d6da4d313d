"""Runs the benchmarks: python -m tests.benchmarks [NAME ...]"""

import argparse
import importlib
import os
import tempfile

import django

from scripts.bundling import refresh_build

NAMES = (
    "moves",
    "crowd",
    "pushes",
    "rooms",
    "transfers",
    "backups",
    "soak",
    "long_runs",
    "large_site",
    "groups",
    "seasons",
    "page",
    "first_visit",
    "recovery",
    "outages",
    "review",
    "marks",
    "fair_deal",
    "rating",
)

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(NAMES)}; all by default")
names = parser.parse_args().names or NAMES
if unknown := set(names) - set(NAMES):
    parser.error(f"there is no benchmark called {', '.join(sorted(unknown))}")
refresh_build()
# Some of the tests' helpers read the settings. They never open its database.
data = tempfile.TemporaryDirectory()
os.environ.update(BLOCKFIT_DATA_DIR=data.name, DJANGO_SETTINGS_MODULE="blockfit_site.settings")
django.setup()
for name in names:
    for row, result in importlib.import_module(f"tests.benchmarks.{name}").measure():
        print(f"{row}: {result}", flush=True)
