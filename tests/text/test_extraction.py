"""Which calls give messages, and which the lint refuses."""

import asyncio

import pytest
from babel.messages import Catalog
from django.core.exceptions import ImproperlyConfigured

from blockfit_site import catalogues
from blockfit_site.middleware.language import with_language
from scripts.extraction import add_call, javascript_calls, python_calls, template_calls

PLURAL = ("%(count)s row", "%(count)s rows")


def read(find_calls, source):
    template = Catalog()
    faults = [add_call(template, call, "file", source.split("\n")) for call in find_calls(source)]
    return [message for message in template if message.id], list(filter(None, faults))


@pytest.mark.parametrize(
    ("find_calls", "source", "context", "message"),
    [
        (python_calls, '_("Your " "menu")', None, "Your menu"),
        (python_calls, 'translation.pgettext_lazy("verb", "Place")', "verb", "Place"),
        (python_calls, 'ngettext("%(count)s row", "%(count)s rows", n)', None, PLURAL),
        (template_calls, """<p title="it's">{% translate "It's (a) menu" %}""", None, "It's (a) menu"),
        (template_calls, '{% translate "Place" context "verb" %}', "verb", "Place"),
        (template_calls, '{% include "a.html" with label=_("Größe") %}', None, "Größe"),
        (
            template_calls,
            "{% blocktranslate trimmed count count=n %}\n{{ count }} row\n"
            "{% plural %}{{ count }} rows{% endblocktranslate %}",
            None,
            PLURAL,
        ),
        (javascript_calls, 'ngettext(\n"%(count)s row",\n"%(count)s rows",\nf(a, b))', None, PLURAL),
        (javascript_calls, '`it\'s ${gettext("%(n)s%% full", { n })}`', None, "%(n)s%% full"),
    ],
)
def test_a_message_is_found(find_calls, source, context, message):
    (found,), faults = read(find_calls, source)
    assert (found.context, found.id, faults) == (context, message, [])


@pytest.mark.parametrize(
    ("find_calls", "source", "advice"),
    [
        (python_calls, "gettext(name)", "plain string"),
        (python_calls, '_(f"Hello {name}")', "plain string"),
        (python_calls, '_("Hello %(name)s" % values)', "plain string"),
        (python_calls, '_("Hello {name}")', "%(name)s"),
        (python_calls, 'ngettext("A row", "%d rows", n)', "%(name)s"),
        (template_calls, "{% translate name %}", "plain string"),
        (javascript_calls, 'gettext("Hello " + name)', "plain string"),
        (javascript_calls, "gettext(`Hello ${name}`)", "plain string"),
        (javascript_calls, 'ngettext("A row", rows, n)', "plain string"),
        (javascript_calls, 'ngettext("%s row", "%s rows", n)', "%(name)s"),
    ],
)
def test_a_call_that_cannot_be_translated_is_refused(find_calls, source, advice):
    messages, (fault,) = read(find_calls, source)
    assert messages == []
    assert advice in fault


def test_a_note_for_translators_comes_with_its_message():
    (found,), _ = read(template_calls, '{# Translators: A button. #}\n{% translate "Place" %}')
    assert found.auto_comments == ["A button."]


def test_a_misnamed_catalogue_is_named_in_the_error(tmp_path):
    (tmp_path / "german.po").touch()
    with pytest.raises(ImproperlyConfigured, match=r"german\.po"):
        catalogues.read(tmp_path / "german.po")


@pytest.mark.parametrize(("accepted", "language"), [(b"fr, pt;q=0.8, en;q=0.5", "pt-br"), (b"fr", "en")])
def test_a_websocket_knows_its_viewers_language(settings, accepted, language):
    settings.LANGUAGES = [("en", "English"), ("pt-br", "português")]
    seen = {}

    async def application(scope, receive, send):
        seen.update(scope)

    asyncio.run(with_language(application)({"headers": [(b"accept-language", accepted)]}, None, None))
    assert seen["language"] == language
