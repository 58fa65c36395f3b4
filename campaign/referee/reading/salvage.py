"""Mending faulty data well enough to look for the mistakes that lie behind its faults."""

from collections.abc import Sequence
from typing import Any

from pydantic_core import ErrorDetails

from campaign import names
from campaign.referee.reading.spelling import Schema, inner, resolved, respelt
from campaign.text import quoted

_GONE = object()
_NAMELESS = "Unnamed"


class Salvage:
    """A copy of some data, which loses whatever is refused. It is never to be played."""

    def __init__(self, data: dict[str, Any], root: Schema) -> None:
        self.data, self._root = _swept(data), root
        #: Nothing has been changed but the spelling of keys.
        self.whole = True
        self._lost = {_NAMELESS}

    def mend(self, errors: Sequence[ErrorDetails]) -> None:
        """Respell each unknown key, and put something that will pass in place of each bad value."""
        for error in sorted(errors, key=lambda error: error["type"] != "extra_forbidden"):
            trail = self._trail(error["loc"])
            if not trail:
                continue
            holder, key, schema = trail[-1]
            if error["type"] == "extra_forbidden":
                self._respell(holder, str(key), list(schema["properties"]))
            elif not (error["type"] == "missing" and key == error["loc"][-1] and key in holder):
                self._replace(trail)
        self.data = respelt(_swept(self.data), self._root, self._root)

    def explains(self, cause: str) -> bool:
        """Return whether a mistake may only be that something has been left out here."""
        return any(quoted(name) in cause for name in self._lost)

    def _trail(self, path: Sequence[int | str]) -> list[tuple[Any, Any, Schema]]:
        """Return each list or group on the way to a value, with the key in it and its schema."""
        trail: list[tuple[Any, Any, Schema]] = []
        data: Any = self.data
        schema = self._root
        for key in path:
            if data is _GONE:
                return []
            if "discriminator" in schema:
                schema = resolved(schema, self._root, key)
            elif isinstance(data, dict) and isinstance(key, str):
                trail.append((data, key, schema))
                data, schema = data.get(key), resolved(inner(schema, key), self._root)
            elif isinstance(data, list) and isinstance(key, int) and key < len(data):
                trail.append((data, key, schema))
                data, schema = data[key], resolved(inner(schema, key), self._root)
            else:
                break
        return trail

    def _respell(self, group: dict[str, Any], key: str, keys: Sequence[str]) -> None:
        value = group.pop(key, _GONE)
        meant = names.matches(key[:100], keys, lambda name: [name])
        if len(meant) == 1 and meant[0] not in group:
            group[meant[0]] = value
        else:
            self.whole = False

    def _replace(self, trail: Sequence[tuple[Any, Any, Schema]]) -> None:
        """Drop a value. One that is required gets a stand-in, or takes its holder with it."""
        self.whole = False
        for holder, key, schema in reversed(trail):
            old = holder.get(key) if isinstance(holder, dict) else holder[key]
            name = old.get("name") if isinstance(old, dict) else old if key == "name" else None
            self._lost |= {name} if isinstance(name, str) else set()
            required = key in schema.get("required", ()) or "prefixItems" in schema
            holder[key] = self._stand_in(inner(schema, key)) if required else _GONE
            if holder[key] is not _GONE or not required:
                return

    def _stand_in(self, schema: Schema) -> Any:
        schema = resolved(schema, self._root)
        if "enum" in schema:
            return schema["enum"][0]
        if "prefixItems" in schema:
            parts = [self._stand_in(part) for part in schema["prefixItems"]]
            return _GONE if _GONE in parts else parts
        plain = {"string": _NAMELESS, "integer": schema.get("maximum", 0), "number": 1}
        return plain.get(schema.get("type", ""), _GONE)


def _swept(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: _swept(value) for key, value in data.items() if value is not _GONE}
    if isinstance(data, list):
        return [_swept(entry) for entry in data if entry is not _GONE]
    return data
