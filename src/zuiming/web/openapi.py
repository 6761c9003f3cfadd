"""The OpenAPI description. FastAPI finds the routes; msgspec, which reads and writes the bodies, describes those."""

from typing import Any

import msgspec
from fastapi import FastAPI

from zuiming.web import records
from zuiming.web.problems import Problem

_REFERENCE = "#/components/schemas/{name}"
_BODIES = (
    records.PredictRequest,
    records.Predictions,
    records.Health,
    records.ModelFacts,
    records.ChargeCard,
    records.StoredCases,
    Problem,
)


def json_content(body: type) -> dict[str, Any]:
    return {"application/json": {"schema": {"$ref": _REFERENCE.format(name=body.__name__)}}}


def answers(content: dict[str, Any]) -> dict[int | str, dict[str, Any]]:
    refused = {"description": "Refused", "content": json_content(Problem)}
    return {200: {"content": content}, "4XX": refused, 503: refused | {"description": "Busy: try again"}}


def takes(body: type) -> dict[str, Any]:
    return {"requestBody": {"required": True, "content": json_content(body)}}


def describe(app: FastAPI, needs_token: bool) -> None:
    """Complete the description that FastAPI keeps and serves."""
    description = app.openapi()
    components = description["components"]
    components["schemas"] |= msgspec.json.schema_components(_BODIES, ref_template=_REFERENCE)[1]
    if needs_token:
        components["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        for path, operations in description["paths"].items():
            for operation in operations.values():
                operation["security"] = [{"token": []}] if path.startswith("/v1/") else []
