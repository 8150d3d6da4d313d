"""A challenge that is lost and tried again."""

from playwright.sync_api import expect

from tests.browser.around import played, store
from tests.browser.game_page import PHONE
from tests.browser.together import game_on, page_of
from tests.support.bot import Bot
from tests.support.friend import Friend


def test_a_loss_stands_on_both_sides_after_a_better_score_in_practice(sqlite_server, new_device):
    with Friend(sqlite_server, "Tile Owl") as maker, Friend(sqlite_server) as taker:
        lost, target, later = (played(count, to_the_end=True) for count in (0, 12, 30))
        lead = target.state["score"] - lost.state["score"]
        assert 0 < lead < later.state["score"] - lost.state["score"]
        store(maker, target)
        opening = Bot()
        opening.play(*lost.commands[:-1])
        store(taker, opening)
        game = game_on(page_of(taker, new_device(PHONE), maker.share("challenge")))
        game.play(lost.commands[-1:])
        game.button("Try again").click()
        game.expect_state(Bot().state)
        game.expect_save()
        taker.open(game.run)
        taker.play(later.commands)
        expect(game.page.locator(".ending-headline")).to_have_text(f"\u2068Tile Owl\u2069 wins by {lead}")
        expect(game.page.locator(".ending-detail")).to_contain_text(f"{later.state['score']} in practice")

        back = page_of(maker, new_device(PHONE), taker.share("challenge"))
        expect(back.locator(".ending-headline")).to_have_text(f"You win by {lead}!")
        expect(back.locator(".ending-detail")).to_contain_text("Your friend later scored")
