"""Every name that a habit, a program or a scenario can rely on, a line to each."""

import campaign
from bot.docs.entries import shell_commands, slash_commands
from bot.settings import Settings
from campaign import registry


def surface():
    return sorted({*_commands(), *_rolls(), *_scenarios(), *_settings(), *_python()})


def _commands():
    for command in (*slash_commands(), *shell_commands()):
        yield command.name
        for option in command.options:
            yield from (f"{command.name} {name}" for name in option.name.split(", "))


def _rolls():
    for system in registry.SYSTEMS:
        for name, roll in registry.rolls(system).items():
            yield f"roll {system} {name}"
            yield from (f"roll {system} {name} {key}" for key in roll.inputs())


def _scenarios():
    yield from (f"scenario {name}" for name in registry.shipped_files())
    for name, system in registry.SYSTEMS.items():
        schema = system.scenario.model_json_schema()
        yield from (f"key {name} {key}" for key in _keys(schema, schema["$defs"], (), ()))


def _keys(part, tables, path, within):
    """Yield the dotted path of each key in part of a schema, however its tables are named."""
    if (table := part.get("$ref", "").rpartition("/")[2]) and table not in within:
        yield from _keys(tables[table], tables, path, (*within, table))
    for key, value in part.get("properties", {}).items():
        yield ".".join((*path, key))
        yield from _keys(value, tables, (*path, key), within)
    several = (each for key in ("anyOf", "oneOf", "prefixItems") for each in part.get(key, ()))
    for inner in (*several, part.get("items"), part.get("additionalProperties")):
        if isinstance(inner, dict):
            yield from _keys(inner, tables, path, within)


def _settings():
    return (f"setting {name.upper()}" for name in Settings.model_fields)


def _python():
    return (f"python {name}" for name in campaign.__all__)
