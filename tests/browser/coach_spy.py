"""Watches what a page asks the coach's worker, and can hold its answers back."""

_SPY = """
window.coach = { started: 0, questions: [], held: [], isHolding: %s };
window.Worker = class extends Worker {
  constructor(...args) {
    super(...args);
    coach.started++;
  }
  postMessage(question) {
    coach.questions.push(question);
    super.postMessage(question);
  }
  set onmessage(listener) {
    super.onmessage = (event) => (coach.isHolding ? coach.held.push(() => listener(event)) : listener(event));
  }
};
"""


class CoachSpy:
    """Takes effect from the page's next load."""

    def __init__(self, page, *, is_holding=False):
        self.page = page
        page.add_init_script(_SPY % str(is_holding).lower())

    @property
    def workers_started(self):
        return self.page.evaluate("coach.started")

    @property
    def questions(self):
        return self.page.evaluate("coach.questions")

    def wait_for_answer(self):
        self.page.wait_for_function("() => coach.held.length > 0")

    def deliver(self, *, keep_holding=False):
        self.wait_for_answer()
        self.page.evaluate("keep => { coach.isHolding = keep; coach.held.shift()() }", keep_holding)
