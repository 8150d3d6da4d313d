"""Finds the messages in Python, templates, JavaScript and stages, and the calls that cannot be translated."""

import ast
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from babel.messages import Catalog
from django.conf import settings
from django.template.base import Lexer, TokenType
from django.utils.translation.template import templatize

from blockfit_site import paths
from blockfit_site.catalogues.calls import STRING, Call, javascript_calls
from game.adventure.stages.stage import NAME_CONTEXT
from game.adventure.stages.worlds import read_adventure

ROOT = Path(__file__).resolve().parent.parent
# For each function: whether a context comes first, and how many forms of the message follow.
_SHAPES = {"gettext": (0, 1), "ngettext": (0, 2), "pgettext": (1, 1), "npgettext": (1, 2)}
_SHAPES |= {f"{name}_lazy": shape for name, shape in _SHAPES.items()} | {"_": (0, 1), "gettext_noop": (0, 1)}
_SHAPES["plural_lazy"] = (0, 2)
_MAY_CALL = re.compile(r"gettext|plural_lazy|_\(")
_NAMED_OR_ESCAPED = re.compile(r"%%|%\(\w+\)s")
_OTHER_PLACEHOLDER = re.compile(r"%[(\d.]|%[sdifr]|\{\w*\}")
_TEMPLATE_CALL = re.compile(rf"\b(?:_|[np]*gettext)\((?:{STRING}|[\w, ])*\)")
_NOTE = re.compile(r"Translators:\s*(.*?)\s*(?:\*/|#\}|$)")


def python_calls(source: str) -> Iterator[Call]:
    for node in ast.walk(ast.parse(source)) if _MAY_CALL.search(source) else ():
        if isinstance(node, ast.Call):
            name = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
            if name in _SHAPES:
                values = [given.value if isinstance(given, ast.Constant) else None for given in node.args]
                yield Call(node.lineno, name, [value if isinstance(value, str) else None for value in values])


def template_calls(source: str) -> Iterator[Call]:
    # Django rewrites the tags as Python calls, on their own lines, with filler between.
    for number, line in enumerate(templatize(source).split("\n"), 1):
        for code in _TEMPLATE_CALL.findall(line):
            yield from (replace(call, line=number) for call in python_calls(code))
    # It passes over a tag whose message is a variable.
    for token in Lexer(source).tokenize():
        if token.token_type == TokenType.BLOCK and re.match(r"trans(late)?\s+[^\s'\"]", token.contents):
            yield Call(token.lineno or 0, "gettext", [None])


def add_call(template: Catalog, call: Call, where: str, lines: list[str]) -> str | None:
    """Adds the call's message, or returns what is wrong with it."""
    contexts, forms = _SHAPES[call.function]
    texts = [text for text in call.arguments[: contexts + forms] if text]
    if len(texts) < contexts + forms:
        return "the message must be one plain string, written in the call"
    message = texts[contexts:]
    if any(_OTHER_PLACEHOLDER.search(_NAMED_OR_ESCAPED.sub("", text)) for text in message):
        return "write each value as %(name)s"
    note = _NOTE.search(lines[call.line - 2]) if call.line > 1 else None
    template.add(
        message[0] if forms == 1 else tuple(message),
        context=texts[0] if contexts else None,
        locations=[(where, call.line)],
        auto_comments=[note[1]] if note else [],
    )
    return None


def add_adventure(template: Catalog) -> list[str]:
    """Adds the names of the worlds and stages, and returns the faults in their files."""
    found, where = read_adventure(paths.ADVENTURE), paths.ADVENTURE.relative_to(ROOT).as_posix()
    for world in found.worlds:
        for name in (world.name, *(stage.name for stage in world.stages)):
            template.add(name, context=NAME_CONTEXT, locations=[(where, 1)])
    return found.faults


def extract() -> tuple[Catalog, list[str]]:
    """Every message, and a line for each faulty call."""
    template_folders = [folder for engine in settings.TEMPLATES for folder in engine["DIRS"]]
    template, faults = Catalog(), []
    for folders, pattern, find_calls in (
        (paths.PACKAGES, "*.py", python_calls),
        (template_folders, "*.html", template_calls),
        ([each for each in paths.STATIC.iterdir() if each != paths.BUILT], "*.js", javascript_calls),
    ):
        for path in sorted(path for folder in folders for path in Path(folder).rglob(pattern)):
            source, where = path.read_text(encoding="utf-8"), path.relative_to(ROOT).as_posix()
            for call in sorted(find_calls(source), key=lambda call: call.line):
                if fault := add_call(template, call, where, source.split("\n")):
                    faults.append(f"{where}:{call.line}: {fault}")
    return template, faults + add_adventure(template)
