"""What a host installs: wheels for their machine, and a Compose site of their folder's own."""

import re
import tomllib

import pytest
from packaging.markers import Marker

from tests.support.editions import ROOT

LOCKED = tomllib.loads((ROOT / "uv.lock").read_text())["package"]


def needed_by(package, machine, extras=()):
    optional = [each for extra in extras for each in package["optional-dependencies"][extra]]
    for need in [*package.get("dependencies", []), *optional]:
        if "marker" not in need or Marker(need["marker"]).evaluate(machine):
            named = [each for each in LOCKED if each["name"] == need["name"]]
            (found,) = [each for each in named if need.get("version", each["version"]) == each["version"]]
            yield found
            yield from needed_by(found, machine, need.get("extra", ()))


@pytest.mark.parametrize("minor", [11, 12, 13, 14])
@pytest.mark.parametrize(
    ("system", "processor", "platform"),
    [
        ("darwin", "x86_64", r"macosx_\d+_\d+_(x86_64|universal2)"),
        ("darwin", "arm64", r"macosx_\d+_\d+_(arm64|universal2)"),
        ("win32", "ARM64", "win_arm64"),
        ("win32", "AMD64", "win_amd64"),
        ("linux", "x86_64", r"manylinux\w+x86_64"),
        ("linux", "aarch64", r"manylinux\w+aarch64"),
    ],
)
def test_every_library_has_a_wheel(system, processor, platform, minor):
    machine = {"sys_platform": system, "platform_machine": processor, "python_full_version": f"3.{minor}.0"}
    fits = re.compile(rf"-none-any\.whl|-(cp3{minor}|abi3|none)-.*{platform}")
    (game,) = [each for each in LOCKED if each["name"] == "blockfit"]
    has_wheel = {
        each["name"]: any(fits.search(wheel["url"]) for wheel in each.get("wheels", []))
        for each in needed_by(game, machine)
    }
    assert "cryptography" in has_wheel
    assert [name for name, has in has_wheel.items() if not has] == []


def test_compose_fixes_no_name_that_two_folders_would_share():
    compose = (ROOT / "docker-compose.yml").read_text()
    assert not re.search(r"^\s*(name|container_name):", compose, re.MULTILINE)
    assert all(image.startswith("docker.io/library/") for image in re.findall(r"image: (\S+)", compose))


def test_compose_tells_the_game_how_its_port_is_published():
    compose = (ROOT / "docker-compose.yml").read_text()
    (published,) = re.findall(r'- "(.+):8000"', compose)
    assert f"BLOCKFIT_PORT: {published}\n" in compose


@pytest.mark.wide
def test_a_site_on_sqlite_needs_no_libpq(start_server, connect, tmp_path):
    (tmp_path / "psycopg.py").write_text("raise ImportError('libpq library not found')")
    server = start_server(env={"PYTHONPATH": str(tmp_path)})
    player = connect(server)
    player.open()
    assert player.command("hint")["type"] == "accepted"
    server.stop()
    for command in (["backup", "site.backup"], ["restore", "--force", "site.backup"], ["verify"]):
        server.manage(*command)
    refusal = server.manage("serve", check=False, env={"DATABASE_URL": "postgres://localhost/blockfit"})
    assert "PostgreSQL's client library is missing" in refusal.stderr
