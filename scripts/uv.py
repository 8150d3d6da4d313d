"""Runs uv with the given arguments, first fetching it from PyPI into .tools/ if it is missing."""

import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

TOOLS = Path(__file__).resolve().parent.parent / ".tools"
UV_VERSION = "0.13.15"
PIP_WHEEL = (
    "https://files.pythonhosted.org/packages/44/3c/"
    "d717024885424591d5376220b5e836c2d5293ce2011523c9de23ff7bf068/pip-25.3-py3-none-any.whl"
)
PIP_SHA256 = "9655943313a94722b7774661c21049070f6bbb0a1516bf02f7c8d5d9201514cd"


def find_uv() -> str:
    home = TOOLS / f"uv-{UV_VERSION}"
    fetched = home / "bin" / "uv"
    if found := shutil.which("uv") or shutil.which(str(fetched)):
        return found
    print(f"Fetching uv {UV_VERSION} into {TOOLS.name}/", file=sys.stderr)
    TOOLS.mkdir(exist_ok=True)
    # Moved into place once whole, so an interrupted fetch is simply made again.
    with tempfile.TemporaryDirectory(dir=TOOLS) as scratch:
        draft = Path(scratch, "uv")
        install = ["install", "--quiet", "--only-binary=:all:", "--target", str(draft), f"uv=={UV_VERSION}"]
        options = {"PIP_ROOT_USER_ACTION": "ignore", "PIP_REQUIRE_VIRTUALENV": "0", "PIP_USER": "0"}
        subprocess.run([*_pip(Path(scratch)), *install], env=os.environ | options, check=True)
        shutil.rmtree(home, ignore_errors=True)
        draft.rename(home)
    return str(fetched)


def _pip(scratch: Path) -> list[str]:
    if importlib.util.find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    # Debian's Python comes with neither pip nor ensurepip, but pip can run straight from its wheel.
    with urllib.request.urlopen(PIP_WHEEL, timeout=60) as response:
        content = response.read()
    if hashlib.sha256(content).hexdigest() != PIP_SHA256:
        raise OSError("the download of pip has the wrong checksum")
    wheel = scratch / "pip.whl"
    wheel.write_bytes(content)
    return [sys.executable, str(wheel / "pip")]


def main() -> None:
    try:
        uv = find_uv()
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Could not fetch uv from PyPI: {error}\nCheck the connection, or install uv yourself.")
    os.execv(uv, [uv, *sys.argv[1:]])


if __name__ == "__main__":
    main()
