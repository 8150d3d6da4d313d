"""The token bucket behind every rate limit."""

from game.limits import allowances


def test_an_allowance_grows_back_makes_a_borrower_wait_and_can_be_switched_off(monkeypatch, settings):
    now = [0.0]
    monkeypatch.setattr(allowances, "time", type("Clock", (), {"monotonic": lambda: now[0]}))
    allowance = allowances.Allowance(10, 5)
    assert [allowance.take("a", 10), allowance.take("a"), allowance.take("b")] == [True, False, True]
    now[0] = 1
    assert allowance.borrow("a", 8) == 3
    now[0] = 1000
    assert [allowance.take("a", 11), allowance.take("a", 10)] == [False, True]
    settings.RATE_LIMITS = False
    assert allowance.take("a", 1000)
