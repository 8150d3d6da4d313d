"""Describes a module's public functions and classes. It made released_surface.json from release 1.0.0."""

import dataclasses
import inspect

import msgspec
from django.db import models


def parameters_of(function):
    """Each as its name, its kind and whether it may be left out."""
    parameters = inspect.signature(function).parameters.values()
    return [[each.name, each.kind.name, each.default is not each.empty] for each in parameters]


def _is_own(value, package):
    return (inspect.isfunction(value) or inspect.isclass(value)) and value.__module__.startswith(package)


def _fields_of(cls):
    if issubclass(cls, models.Model):
        return [field.name for field in cls._meta.get_fields()]
    if issubclass(cls, msgspec.Struct):
        return list(cls.__struct_fields__)
    if dataclasses.is_dataclass(cls):
        return [field.name for field in dataclasses.fields(cls)]
    return list(getattr(cls, "_fields", ()))


def describe(value):
    if not inspect.isclass(value):
        return {"parameters": parameters_of(value)}
    members = {name: inspect.getattr_static(value, name) for name in dir(value) if not name.startswith("_")}
    methods = {name: each for name, each in members.items() if inspect.isfunction(each)}
    # An exception that defines no __init__ has no signature.
    has_signature = not issubclass(value, Exception) or inspect.isfunction(value.__init__)
    return {
        "parameters": parameters_of(value) if has_signature else [],
        "fields": _fields_of(value) + [name for name, each in members.items() if isinstance(each, property)],
        "methods": {name: parameters_of(each) for name, each in methods.items() if _is_own(each, "game.")},
    }
