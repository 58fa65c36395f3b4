"""The JSON Schema of a scenario file, as it is published for editors."""

import json
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, GetJsonSchemaHandler


@dataclass(frozen=True)
class OrText:
    """Says in the schema that a value may be written as text, which is turned into it."""

    pattern: str = ""

    def __get_pydantic_json_schema__(self, core: Any, handler: GetJsonSchemaHandler) -> Any:
        text = {"type": "string"} | ({"pattern": self.pattern} if self.pattern else {})
        return {"anyOf": [handler(core), text]}


def published_schema(model: type[BaseModel]) -> str:
    """Return the schema of what a file may hold. A key with a `$comment` can be left out."""
    schema = model.model_json_schema()
    for group in schema["$defs"].values():
        needed = (k for k in group.get("required", ()) if "$comment" not in group["properties"][k])
        group["required"] = list(needed)
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return json.dumps(dialect | schema, indent=1, ensure_ascii=False) + "\n"
