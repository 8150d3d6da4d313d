from tests.support.friend import BOARD
from tests.together.helpers import MARKUP


def test_a_name_stays_text_in_pages_pushes_and_previews_and_is_not_logged(site, friend):
    player, other = friend(MARKUP), friend()
    player.finish_daily()
    player.post(BOARD)
    player.open()
    watch, challenge, race = player.share("watch"), player.share("challenge"), player.open_lobby()
    shown = [other.http.get(path).text for path in (BOARD, watch, challenge, race)]
    shown += [player.http.get(path).text for path in ("/together/", f"/runs/{player.run}/share/")]
    shown += [other.follow(watch).parts["watched"], other.follow(race).parts["racers"]]
    for markup in shown:
        assert "&quot;&gt;&lt;img src=x&gt;{{7}}&amp;" in markup
        assert "<img src=x" not in markup
    assert "src=x" not in site.log
