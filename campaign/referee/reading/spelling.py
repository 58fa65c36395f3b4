"""Forgiving case, spacing and punctuation in keys and keywords, by following a model's schema."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from pydantic import BaseModel

from campaign import names

#: Part of a model's JSON schema, which says what keys and words may stand where.
Schema = Mapping[str, Any]

_SPELLINGS = {"armor": "armour", "defense": "defence", "tised": "tized", "lised": "lized"}


@cache
def schema_of(model: type[BaseModel]) -> Schema:
    """Return a model's schema."""
    return model.model_json_schema()


def resolved(schema: Schema, root: Schema, tag: object = None) -> Schema:
    """See through an optional value, a reference, or a choice of models that a tag settles."""
    schema = schema.get("anyOf", [schema])[0]
    tagged = schema.get("discriminator", {}).get("mapping", {})
    reference = tagged.get(str(tag)) if tagged else schema.get("$ref")
    return dict(root["$defs"][reference.rpartition("/")[2]]) if reference else schema


def inner(schema: Schema, key: int | str) -> Schema:
    """Return the schema of one key of a group, or of one entry of a list."""
    if isinstance(key, str):
        return dict(schema.get("properties", {}).get(key, {}))
    return dict(next(iter(schema.get("prefixItems", [])[key:]), schema.get("items", {})))


def spelt(given: str, words: Sequence[object]) -> str:
    """Return the word that differs from a given one only in the way that it is written."""
    if given in words or len(given) > 100:
        return given
    return _spellings(tuple(words)).get(one_spelling(names.fold(given)), given)


@cache
def _spellings(words: tuple[object, ...]) -> Mapping[str, str]:
    return {one_spelling(names.fold(word)): word for word in words if isinstance(word, str)}


def one_spelling(text: str) -> str:
    """Return lower-case text with the words that the books spell two ways spelt one way."""
    for other, usual in _SPELLINGS.items():
        text = text.replace(other, usual)
    return text


def respelt(data: Any, schema: Schema, root: Schema) -> Any:
    """Return data with its keys and keywords as the model spells them."""
    schema = resolved(schema, root)
    if isinstance(data, str):
        return spelt(data, schema.get("enum", [schema.get("const")]))
    if isinstance(data, bool) and schema.get("type") in ("integer", "number"):
        return str(data).lower()  # Or it would pass for 0 or 1.
    if isinstance(data, list) and schema.get("type") == "array":
        return [respelt(entry, inner(schema, i), root) for i, entry in enumerate(data)]
    if not isinstance(data, dict) or not schema:
        return data
    if choice := schema.get("discriminator"):
        name = choice["propertyName"]
        data = _rekeyed(data, [name])
        schema = resolved(schema, root, spelt(str(data.get(name)), list(choice["mapping"])))
    data = _rekeyed(data, list(schema.get("properties", ())))
    return {key: respelt(value, inner(schema, key), root) for key, value in data.items()}


def _rekeyed(data: Mapping[str, Any], keys: Sequence[str]) -> dict[str, Any]:
    """Respell the keys of a group. One that is there in two spellings is left to be refused."""
    spellings: dict[str, Any] = {}
    for given, value in data.items():
        key = spelt(given, keys)
        spellings[given if key in data or key in spellings else key] = value
    return spellings
