import assert from "node:assert/strict";
import { test } from "node:test";
import { gettext, keyOf, ngettext, pgettext, useCatalogue } from "../../frontend/lib/text/gettext.js";

const lines = (count) => ngettext("%(count)s line", "%(count)s lines", count);

test("with no catalogue, text is English", () => {
  assert.equal(gettext("Hello, %(name)s: 100%%", { name: "Al" }), "Hello, Al: 100%");
  assert.equal(pgettext("verb", "Place"), "Place");
  assert.deepEqual([0, 1, 1234567].map(lines), ["0 lines", "1 line", "1,234,567 lines"]);
});

test("a value stays text, whatever it holds", () => {
  assert.equal(gettext("%(a)s %(b)s", { a: "%(b)s $& %%", b: 0 }), "%(b)s $& %% 0");
});

test("a catalogue gives its messages, contexts, plural forms and separators", () => {
  const messages = {
    Place: "miejsce",
    "verb\u0004Place": "połóż",
    "%(count)s line": { one: "%(count)s linia", few: "%(count)s linie", many: "%(count)s linii" },
  };
  const keyed = Object.entries(messages).map(([english, found]) => [keyOf(english), found]);
  useCatalogue({ language: "pl", messages: Object.fromEntries(keyed) });
  assert.deepEqual([gettext("Place"), pgettext("verb", "Place")], ["miejsce", "połóż"]);
  assert.deepEqual([1, 22, 12345].map(lines), ["1 linia", "22 linie", "12\u00a0345 linii"]);
  assert.deepEqual([gettext("constructor"), pgettext("noun", "Place")], ["constructor", "Place"]);
});
