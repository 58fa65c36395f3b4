"""The JSON Schema of a scenario file, as it is published for editors."""

import json

from pydantic import BaseModel


def published_schema(model: type[BaseModel]) -> str:
    """Return the schema of what a file may hold."""
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return json.dumps(dialect | model.model_json_schema(), indent=1, ensure_ascii=False) + "\n"
