"""The JSON schema of a reply, in the subset that every provider's strict mode accepts."""

import json
from typing import Any

from pydantic import BaseModel

_KEPT = ("type", "enum", "description", "$ref")
# Azure refuses these as keywords, so the model is told of them in words. They are checked after the reply.
_BOUNDS = (
    *("minLength", "maxLength", "pattern", "format", "minItems", "maxItems", "uniqueItems"),
    *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"),
)


def format_option(provider: str, shape: type[BaseModel]) -> dict[str, Any]:
    """The option that holds a reply to this shape. LangChain's own way has a parser that mends cut-off replies."""
    schema = _strict_schema(shape)
    if provider == "ollama":
        return {"format": schema}
    if provider == "anthropic":
        return {"output_config": {"format": {"type": "json_schema", "schema": schema}}}
    return {
        "response_format": {"type": "json_schema", "json_schema": {"name": "reply", "strict": True, "schema": schema}}
    }


def _strict_schema(shape: type[BaseModel]) -> dict[str, Any]:
    schema = shape.model_json_schema()
    definitions = schema.get("$defs", {})
    strict = _strict(schema, definitions)
    if definitions:
        strict["$defs"] = {name: _strict(each, definitions) for name, each in definitions.items()}
    return strict


def _strict(schema: dict[str, Any], definitions: dict[str, Any]) -> dict[str, Any]:
    if "$ref" in schema and len(schema) > 1:
        # No keyword may stand beside a reference.
        schema = definitions[schema["$ref"].rpartition("/")[2]] | {k: v for k, v in schema.items() if k != "$ref"}
    strict = {name: schema[name] for name in _KEPT if name in schema}
    if bounds := ", ".join(f"{name}: {json.dumps(schema[name])}" for name in _BOUNDS if name in schema):
        strict["description"] = f"{strict.get('description', '')} ({bounds})".lstrip()
    if "const" in schema:
        strict["enum"] = [schema["const"]]
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        strict["anyOf"] = [_strict(each, definitions) for each in choices]
    if schema.get("type") == "array":
        strict["items"] = _strict(schema.get("items") or {"anyOf": schema["prefixItems"]}, definitions)
    if schema.get("type") == "object":
        fields = {name: _strict(each, definitions) for name, each in schema["properties"].items()}
        strict |= {"properties": fields, "required": list(fields), "additionalProperties": False}
    return strict
