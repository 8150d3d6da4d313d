from tests.support.groups import make_group


def test_joining(server, friend):
    make_group(server, friend)
    assert len(server.sql("SELECT * FROM game_member")) == 3
