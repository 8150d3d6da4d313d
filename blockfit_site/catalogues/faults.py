"""What can be wrong with a translation. `make lint` fails on these, and a server leaves them in English."""

import re
from collections import Counter
from collections.abc import Iterator

from babel.messages import Catalog, Message

from blockfit_site.catalogues.po_files import form_indexes, forms_of, sources_of

_PLACEHOLDER = re.compile(r"%%|%\((\w+)\)s")
_TAG = re.compile(r"<(/?)(\w*)[^<>]*>|[<>]")
_VOID_TAGS = {"br", "wbr"}


def judged(catalogue: Catalog) -> Iterator[tuple[Message, str]]:
    """Each message and its fault, which is empty if it has none."""
    numbers_by_form = Counter(form_indexes(catalogue).values())
    for message in catalogue:
        if message.id:
            yield message, _fault(message, catalogue.num_plurals, numbers_by_form)


def _fault(message: Message, plurals: int, numbers_by_form: Counter[int]) -> str:
    sources, forms = sources_of(message), forms_of(message)
    if not any(form.strip() for form in forms):
        return "it is not translated"
    if message.fuzzy:
        return "it is marked fuzzy"
    wanted = plurals if message.pluralizable else 1
    if len(forms) != wanted or not all(form.strip() for form in forms):
        return f"it needs {wanted} plural forms"
    for index, form in enumerate(forms):
        is_one_number = message.pluralizable and numbers_by_form[index] == 1
        if fault := _fault_in_values(form, sources, is_one_number) or _fault_in_markup(form, sources):
            return f"{fault} in {form!r}"
    return ""


def _names(text: str) -> set[str]:
    return set(_PLACEHOLDER.findall(text)) - {""}


def _has_lone_percent(text: str) -> bool:
    return "%" in _PLACEHOLDER.sub("", text)


def _fault_in_values(form: str, sources: list[str], is_one_number: bool) -> str:
    singular, plural = _names(sources[0]), _names(sources[-1])
    needed = (singular & plural) - {"count"} if is_one_number else plural
    if unknown := _names(form) - singular - plural:
        return f"%({min(unknown)})s is unknown"
    if _has_lone_percent(form) and not _has_lone_percent(sources[0]):
        return "a % is neither %% nor the start of %(name)s"
    if dropped := needed - _names(form):
        return f"%({min(dropped)})s is missing"
    return ""


def _tags(text: str) -> list[str]:
    return sorted(tag[0] for tag in _TAG.finditer(text))


def _is_nested(text: str) -> bool:
    opened: list[str] = []
    for closes, name in _TAG.findall(text):
        if closes and (not opened or opened.pop() != name):
            return False
        if name and not closes and name not in _VOID_TAGS:
            opened.append(name)
    return not opened


def _fault_in_markup(form: str, sources: list[str]) -> str:
    """Templates do not escape a translation, so it may only rearrange the English's own tags."""
    if not any(_tags(form) == _tags(source) and _is_nested(form) == _is_nested(source) for source in sources):
        return "the markup differs from the English"
    return ""
