"""An installed copy, with only its declared dependencies, plays from another directory."""

import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

from blockfit_site import assets, bundles
from scripts.uv import find_uv
from tests.server.helpers import page_session
from tests.support.bot import Bot
from tests.support.editions import EDITIONS, ROOT
from tests.support.programs import require_program
from tests.support.puzzles import PUZZLES, marks_on_map
from tests.support.width import sampled


def run(*command, cwd):
    result = subprocess.run([str(part) for part in command], cwd=cwd, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


def install_wheel(folder, python, *options):
    run(find_uv(), "build", "--wheel", "--python", python, "--out-dir", folder / "dist", ROOT, cwd=folder)
    run(find_uv(), "pip", "install", "--python", python, *options, *folder.glob("dist/*.whl"), cwd=folder)


def install_wheel_alone(folder, python):
    """It borrows the libraries that the tests use, which are already compiled."""
    install_wheel(folder, python, "--no-deps")
    libraries = Path(sysconfig.get_path("purelib"))
    (folder / "venv" / libraries.relative_to(sys.prefix) / "borrowed.pth").write_text(str(libraries))


def install_from_git(folder, python):
    # A repository of the working tree as it is now, which need not be committed.
    git, repository = require_program("git"), folder / "blockfit.git"
    run(git, "init", "--bare", repository, cwd=folder)
    snapshot = [git, "--git-dir", repository, "--work-tree", ROOT]
    run(*snapshot, "add", "--all", cwd=ROOT)
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.test", "-c", "commit.gpgsign=false"]
    run(*snapshot, *author, "commit", "--no-verify", "--message", "Snapshot", cwd=ROOT)
    # uv fetches the dependencies many times faster than pip, which then checks them and does the rest.
    run(find_uv(), "pip", "install", "--python", python, "pip", "-r", ROOT / "pyproject.toml", cwd=folder)
    run(python, "-m", "pip", "install", f"git+{repository.as_uri()}", cwd=folder)


@sampled("install", [install_wheel_alone, install_wheel, install_from_git])
def test_an_installed_copy_serves_its_pages_files_editions_puzzles_and_languages(
    tmp_path, start_server, connect, install
):
    run(find_uv(), "venv", "--python", sys.executable, "venv", cwd=tmp_path)
    programs = tmp_path / "venv" / ("Scripts" if sys.platform == "win32" else "bin")
    install(tmp_path, shutil.which("python", path=programs))
    program = shutil.which("blockfit", path=programs)
    assert program
    client = connect(start_server(program=program))

    linked = re.findall(r'"(/static/[^"#]+)', client.http.get("/").text)
    assert any(path.endswith("/main.js") for path in linked)
    folder = "/".join(linked[0].split("/")[:3])
    for path in {*linked, *(f"{folder}/{name}" for name in assets.sources() | bundles.files())}:
        assert client.http.get(path).status_code == 200, path

    assert list(marks_on_map(client)) == [puzzle["id"] for puzzle in PUZZLES]
    in_japanese = client.http.get(f"/puzzles/{PUZZLES[0]['id']}/", headers={"Accept-Language": "ja"}).text
    assert '<html lang="ja"' in in_japanese
    assert "ヒント" in in_japanese
    for edition in EDITIONS:
        bot = Bot(edition)
        client.open(edition=edition)
        client.play(bot.careful(1))
        assert page_session(client)["state"] == bot.state
