/** The press guard on a fake clock, in a page that has one control at a time under the finger. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { mock, test } from "node:test";
import { runInNewContext } from "node:vm";
import { FakeStorage } from "../sync/support.js";

mock.timers.enable({ apis: ["setInterval", "Date"] });

const SCRIPT = readFileSync(new URL("../../frontend/lib/presses.js", import.meta.url), "utf8");

/** A control that matches the simple selectors that it is given. */
class Element {
  opacity = 1;
  constructor(innerHTML, ...selectors) {
    Object.assign(this, { innerHTML, selectors });
  }
  matches(list) {
    return list
      .replace(/:not\(.*?\)/g, "")
      .split(/,\s*/)
      .some((one) => this.selectors.includes(one));
  }
  closest = (list) => (this.matches(list) ? this : null);
  contains = (other) => other === this;
}
class KeyframeEffect {}

const button = (label, ...selectors) => new Element(label, "button", ...selectors);

/** `tap` and `key` first wait so many milliseconds, and return whether the press got through. */
function openPage(shown, sessionStorage = new FakeStorage()) {
  const listeners = {};
  const page = {
    shown,
    bottom: Infinity,
    wait(ms) {
      for (let waited = 0; waited < ms; waited += 10) mock.timers.tick(10);
    },
    send(type, fields) {
      let isTaken = true;
      const event = { target: page.shown, timeStamp: Date.now(), stopImmediatePropagation() {}, ...fields };
      listeners[type]({ ...event, preventDefault: () => (isTaken = false) });
      return isTaken;
    },
    tap(after = 0, { clientX = 0, pointerType = "touch", detail = 1 } = {}) {
      page.wait(after);
      const isTaken = page.send("pointerdown", { button: 0, clientX, clientY: 0, pointerType });
      return page.send("click", { detail }) && isTaken;
    },
    key(after = 0, key = "Enter", repeat = false) {
      page.wait(after);
      return page.send("keydown", { key, repeat });
    },
  };
  const getAnimations = () => [{ effect: Object.assign(new KeyframeEffect(), { target: page.shown }) }];
  runInNewContext(SCRIPT, {
    ...{ Element, KeyframeEffect, Date, sessionStorage, clearInterval },
    window: { setInterval },
    performance: { now: () => Date.now() },
    document: { elementFromPoint: (_x, y) => (y <= page.bottom ? page.shown : null), getAnimations },
    getComputedStyle: (element) => element,
    requestAnimationFrame: (draw) => draw(),
    addEventListener: (type, listener) => (listeners[type] = listener),
  });
  return page;
}

test("a second tap at the same place within 500 ms is dropped", () => {
  const { tap } = openPage(button("Hint"));
  assert.deepEqual([tap(), tap(490), tap(20), tap(100, { clientX: 40 })], [true, false, true, true]);
});

test("pieces, Undo and whatever is marked repeat, by finger and by key", () => {
  for (const selector of ["[data-slot]", "[data-action=undo]", "[data-repeats]"]) {
    const { tap, key } = openPage(button("Again", selector));
    assert.deepEqual(
      [tap(), tap(150), key(), key(50), key(30, "Enter", true)],
      Array(5).fill(true),
      selector,
    );
  }
});

test("a control that comes under a tap gets 500 ms of its own", () => {
  const page = openPage(button("New game"));
  page.tap();
  page.wait(250);
  page.shown = button("Hint");
  assert.deepEqual([page.tap(300), page.tap(300)], [false, true]);
});

test("so does one that comes so near that the browser would move the tap onto it", () => {
  const page = openPage(button("Place"));
  const nearMiss = (after) => {
    page.wait(after);
    page.send("pointerdown", { target: null, button: 0, clientX: 0, clientY: 0, pointerType: "touch" });
    return page.send("click", { detail: 1 });
  };
  page.tap();
  page.wait(300);
  Object.assign(page, { shown: button("More"), bottom: -3 });
  assert.deepEqual([nearMiss(300), nearMiss(700)], [false, true]);
});

test("a double tap on an answer does not reach the board behind it", () => {
  const page = openPage(button("Keep playing"));
  page.tap();
  page.shown = new Element("", "[data-board]");
  assert.deepEqual([page.tap(300), page.tap(300)], [false, true]);
});

test("a control takes no tap until it has been seen for 500 ms, except from a screen reader", () => {
  const page = openPage(Object.assign(button("Undo"), { opacity: 0.5 }));
  assert.deepEqual([page.tap(), page.send("click", { detail: 0 })], [false, true]);
  page.shown.opacity = 1;
  assert.deepEqual([page.tap(400), page.tap(300)], [false, true]);
});

test("a slow answer holds the place for 300 ms more", () => {
  const page = openPage(button("Save"));
  page.tap();
  page.wait(2000);
  page.send("htmx:afterRequest");
  assert.deepEqual([page.tap(290), page.tap(20)], [false, true]);
});

test("a mouse may try a switch on and off, but its double click is one", () => {
  const { tap } = openPage(button("Sound", "[aria-pressed]"));
  const click = (detail) => tap(100, { pointerType: "mouse", detail });
  assert.deepEqual([click(1), click(1), click(2)], [true, true, false]);
});

test("Enter twice, or held down, does not answer the question that it opened", () => {
  const page = openPage(button("New game"));
  page.key();
  page.shown = button("Keep playing");
  assert.deepEqual([page.key(200), page.key(900, "Enter", true), page.key()], [false, false, true]);
});

test("a double tap is one across a page load", () => {
  const storage = new FakeStorage();
  const first = openPage(button("Join the race"), storage);
  first.tap();
  first.send("pagehide");
  first.wait(400);
  const { tap } = openPage(button("Start the race"), storage);
  assert.deepEqual([tap(200), tap(200)], [false, true]);
});
