"""Installs what the checks need besides Python packages."""

import os
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path

from scripts.programs import DEBIAN_PACKAGES, find_program


def install_programs(programs: Iterable[str]) -> None:
    """Acts only as root on Debian or a relative. Whatever is still missing is reported by its check."""
    packages = sorted({DEBIAN_PACKAGES[name] for name in programs if not find_program(name)})
    if not packages or not shutil.which("apt-get") or os.geteuid() != 0:
        return
    print(f"Installing {', '.join(packages)}", flush=True)
    env = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    subprocess.run(["apt-get", "update", "-qq"], env=env)
    subprocess.run(["apt-get", "install", "-qq", "--yes", "--no-install-recommends", *packages], env=env)


def install_node_packages(root: Path) -> bool:
    """Brings node_modules up to date with the lock file. Returns False if npm failed."""
    npm = find_program("npm")
    lock = (root / "package-lock.json").read_bytes()
    stamp = root / "node_modules" / ".installed-lock"
    if npm is None or (stamp.exists() and stamp.read_bytes() == lock):
        return True
    if subprocess.run([npm, "ci", "--no-audit", "--no-fund", "--ignore-scripts"], cwd=root).returncode:
        return False
    stamp.write_bytes(lock)
    return True
