"""Installs what the checks need besides Python packages."""

import os
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path

from scripts.programs import CONDA_PACKAGES, DEBIAN_PACKAGES, find_program
from scripts.uv import TOOLS


def install_programs(programs: Iterable[str]) -> None:
    """Whatever is still missing afterwards is reported by its check."""
    missing = sorted({name for name in programs if not find_program(name)})
    _install_from_debian([DEBIAN_PACKAGES[name] for name in missing if name in DEBIAN_PACKAGES])
    _install_from_conda_forge([name for name in missing if name in CONDA_PACKAGES])


def _install_from_conda_forge(programs: list[str]) -> None:
    if micromamba := shutil.which("micromamba"):
        for name in programs:
            print(f"Installing {name} into {TOOLS.name}/", flush=True)
            options = ["--yes", "--quiet", "--override-channels", "--channel=conda-forge"]
            subprocess.run([micromamba, "create", *options, "--prefix", TOOLS / name, CONDA_PACKAGES[name]])


def _install_from_debian(packages: list[str]) -> None:
    """Acts only as root on Debian or a relative."""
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
