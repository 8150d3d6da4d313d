"""With no graphics card, painting is a sixth of a test's cost, and few tests look at the result.

So pages are transparent, except for a screenshot or an audit. They are styled, laid out and hit as usual.
"""

from contextlib import contextmanager

LEAVE_UNPAINTED = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(":root { opacity: 0 }");
  document.adoptedStyleSheets.push(sheet);
}"""


@contextmanager
def painted(page):
    page.evaluate("document.documentElement.style.opacity = 1")
    try:
        yield
    finally:
        page.evaluate("document.documentElement.style.opacity = ''")


def with_paint(screenshot):
    """Wraps the `screenshot` method of a page or a locator."""

    def painted_screenshot(subject, **options):
        with painted(getattr(subject, "page", subject)):
            return screenshot(subject, **options)

    return painted_screenshot
