"""Runs the bundler for tests and benchmarks, so that they never run on an old build."""

import subprocess
from pathlib import Path

from scripts.install import install_node_packages
from scripts.programs import find_program

ROOT = Path(__file__).resolve().parent.parent


def refresh_build(tree: Path = ROOT) -> None:
    """With no Node, the committed build stays as it is."""
    if (node := find_program("node")) and find_program("npm"):
        install_node_packages(ROOT)
        subprocess.run([node, ROOT / "scripts" / "bundle.js", tree / "frontend"], check=True)
