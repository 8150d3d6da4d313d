"""Draws the README's pictures from a real game, and the app icons from icon.svg."""

import io
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Page, expect, sync_playwright

from game.rules.board import filled_mask, fits
from game.rules.edition import Edition
from game.rules.edition_file import parse_edition
from game.rules.position import Placement
from game.rules.run import Run, apply_command, start_run
from scripts.bundling import refresh_build
from scripts.programs import advice_for, find_program

ROOT = Path(__file__).resolve().parents[1]
ICONS = ROOT / "frontend/icons"
PICTURES = ROOT / "docs/pictures"
HOST = "127.0.0.1"
EDITION, SEED = "streak", 59
# The picture is of the first double after this many placements, on a board with this many squares filled.
LEAST_PLACEMENTS, FILLED = 24, range(38, 54)
# A launcher may crop a maskable icon to a circle 80% as wide. iOS only rounds the corners.
ICON_SCALES = {180: 0.92, 192: 0.72, 512: 0.72}


@contextmanager
def private_server() -> Iterator[str]:
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        port = probe.getsockname()[1]
    own_settings = ("BLOCKFIT_", "DATABASE_URL", "REDIS_URL")
    env = {name: value for name, value in os.environ.items() if not name.startswith(own_settings)}
    command = [sys.executable, str(ROOT / "manage.py"), "serve", "--port", str(port)]
    with (
        tempfile.TemporaryDirectory() as data,
        subprocess.Popen(command, cwd=data, env=env | {"BLOCKFIT_DATA_DIR": data}) as server,
    ):
        try:
            while server.poll() is None:
                with suppress(OSError), socket.create_connection((HOST, port)):
                    break
                time.sleep(0.1)
            else:
                sys.exit("The server did not start.")
            yield f"http://{HOST}:{port}"
        finally:
            server.terminate()


def best_step(edition: Edition, run: Run) -> tuple[Placement, Run]:
    """The placement that leaves the shortest outline, which makes a tidy board."""
    filled, size = filled_mask(run.position.board), edition.size
    options = [
        Placement(slot, row, col)
        for slot, piece in enumerate(run.position.hand)
        for row in range(size)
        for col in range(size)
        if piece and fits(edition, filled, edition.pieces[piece], row, col)
    ]

    def outline(step: tuple[Placement, Run]) -> int:
        board = filled_mask(step[1].position.board)
        across = (board ^ board >> 1) & ~edition.regions[2 * size - 1].mask
        down = (board ^ board >> size) & ~edition.regions[size - 1].mask
        return across.bit_count() + down.bit_count()

    return min(((option, apply_command(edition, run, "place", option)[0]) for option in options), key=outline)


def plan_game(edition: Edition) -> list[Placement]:
    """Placements up to a colourful board with a full hand. The last one clears two lines."""
    run, plan = start_run(edition, "standard", SEED), []
    while not run.over:
        before = run.position
        placement, run = best_step(edition, run)
        plan.append(placement)
        is_busy = len(plan) > LEAST_PLACEMENTS and filled_mask(before.board).bit_count() in FILLED
        if is_busy and all(before.hand) and run.position.lines > before.lines + 1:
            return plan
    sys.exit(f"Seed {SEED} ends before it makes a good picture. Choose another.")


def hold_over(page: Page, edition: Edition, placement: Placement, nudge: float = 0) -> None:
    slot, row, col = placement.slot, placement.row, placement.col
    holder = page.locator(f'[data-slot="{slot}"]')
    piece = edition.pieces[holder.get_attribute("data-piece") or ""]
    holder.hover()
    page.mouse.down()
    box = page.locator("[data-board]").bounding_box()
    assert box
    unit = box["width"] / edition.size
    across, down = col + piece.width / 2 + nudge, row + piece.height / 2 + nudge
    page.mouse.move(box["x"] + unit * across, box["y"] + unit * down, steps=2)


def save_small(png: bytes, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.open(io.BytesIO(png)).convert("RGB").save(path, optimize=True)
    print(f"{path.relative_to(ROOT)}: {path.stat().st_size // 1024} KiB")


def draw_game(browser: Browser, url: str) -> None:
    edition = parse_edition((ROOT / f"seeds/editions/{EDITION}.toml").read_bytes())
    *opening, clearing = plan_game(edition)
    page = browser.new_page(viewport={"width": 1280, "height": 720}, reduced_motion="reduce")
    page.clock.install()
    page.goto(f"{url}/play/{EDITION}/?seed={SEED}")
    for placement in opening:
        hold_over(page, edition, placement)
        page.mouse.up()
        page.clock.fast_forward(4000)
    expect(page.locator("[data-save]")).to_have_attribute("data-save", "saved")
    hold_over(page, edition, clearing, nudge=0.3)
    expect(page.locator("[data-clearing]").first).to_be_visible()
    save_small(page.screenshot(), PICTURES / "desktop.png")

    page.keyboard.press("Escape")
    page.mouse.up()
    page.set_viewport_size({"width": 390, "height": 780})
    page.emulate_media(color_scheme="dark")
    page.reload()
    page.locator('[data-slot="0"]').click()  # Enters the game view.
    page.keyboard.press("Escape")
    page.locator("[data-board]").blur()
    expect(page.locator(".combo-tab")).to_be_visible()
    save_small(page.screenshot(), PICTURES / "phone.png")


def draw_icons(browser: Browser) -> None:
    page, svg = browser.new_page(), (ICONS / "icon.svg").read_text()
    for side, scale in ICON_SCALES.items():
        page.set_viewport_size({"width": side, "height": side})
        page.set_content(f"<style>body{{margin:0}}svg{{display:block;scale:{scale}}}</style>{svg}")
        # The icon's own ground fills the square, as the system rounds or crops it.
        page.evaluate("document.body.style.background = document.querySelector('rect').getAttribute('fill')")
        save_small(page.screenshot(), ICONS / f"icon-{side}.png")


def main() -> None:
    chromium = find_program("chromium") or sys.exit(advice_for("chromium"))
    refresh_build()
    with sync_playwright() as playwright, private_server() as url:
        browser = playwright.chromium.launch(executable_path=chromium)
        draw_icons(browser)
        draw_game(browser, url)


if __name__ == "__main__":
    main()
