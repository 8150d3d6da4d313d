"""Boards made by a call share nothing with each other, or with the game on the same page."""

import msgspec
import pytest
from playwright.sync_api import expect

from tests.support.editions import EDITIONS

pytestmark = pytest.mark.motion

_ADD_BOARDS = """async (editions) => {
  const files = document.querySelector("script[type=module]").src;
  const load = (name) => import(new URL(`../${name}`, files));
  const [{ createBoard }, { buildEdition }, { place, startingPosition }] = await Promise.all(
    ["board/board.js", "engine/rules/edition.js", "engine/rules/position.js"].map(load));
  const { drawOutlines } = await load("board/outlines.js");
  window.boards = {};
  for (const rules of editions) {
    const stage = Object.assign(document.createElement("div"), { className: "stage", id: rules.id });
    stage.append(Object.assign(document.createElement("div"), { className: "board", tabIndex: 0 }));
    stage.style.setProperty("--board", "300px");
    document.body.append(stage);
    const edition = buildEdition(rules);
    const start = startingPosition(edition, 7);
    const board = createBoard(stage, {
      edition,
      onHover: (spot) => board.show(start.board, {
        preview: { piece: edition.pieces.dot, spot, isLegal: true, cleared: [] } }),
      onTap({ row, col }) {
        const outcome = place(edition, 7, { ...start, hand: ["dot", "dot", "dot"] }, [0, row, col]);
        board.show(outcome.position.board);
        drawOutlines(stage, edition, ["dot"], [[0, 0, 0]]);
        board.focus();
      },
    });
    board.show(start.board);
    boards[rules.id] = { board, start, outcome: place(edition, 7, start, [0, 0, 0]) };
  }
}"""


@pytest.fixture
def game(open_game):
    game = open_game()
    game.page.evaluate(
        _ADD_BOARDS, [msgspec.to_builtins(EDITIONS[name].rules) for name in ("classic", "grand")]
    )
    return game


def test_each_board_has_its_own_size_squares_preview_outlines_and_animation(game):
    page, before = game.page, game.state
    for name in ("classic", "grand"):
        expect(page.locator(f"#{name} .square")).to_have_count(EDITIONS[name].size ** 2)
        expect(page.locator(f"#{name}")).to_have_css("--size", str(EDITIONS[name].size))
    page.locator("#classic [data-row='2'][data-col='3']").click()
    page.locator("#grand [data-row='4'][data-col='5']").hover()
    for mark, where in [
        (".square[data-filled]", "#classic [data-row='2'][data-col='3']"),
        ("[data-preview]", "#grand [data-row='4'][data-col='5']"),
        (".outlines", "#classic *"),
        (":focus", "#classic .board"),
    ]:
        expect(page.locator(mark)).to_have_count(1)
        expect(page.locator(mark).and_(page.locator(where))).to_have_count(1)
    assert game.state == before

    animated = game.page.evaluate("""async () => {
      const files = document.querySelector("script[type=module]").src;
      const { afterPaint } = await import(new URL("../lib/after-paint.js", files));
      const flourishes = await import(new URL("../board/flourishes.js", files));
      for (const { board, outcome } of Object.values(boards)) board.animate(outcome, { flourishes });
      boards.classic.board.stopAnimating();
      const stages = () => [...document.querySelectorAll(".stage:has(.effects > *)")].map(({ id }) => id);
      return new Promise((resolve) => afterPaint(() => resolve(stages())));
    }""")
    assert animated == ["grand"]
