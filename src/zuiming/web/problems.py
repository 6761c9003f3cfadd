"""Every refusal is one small JSON record, and none of them quotes a request."""

from collections.abc import Mapping
from http import HTTPStatus

import msgspec
from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from zuiming.errors import ZuimingError
from zuiming.files.columns import ColumnError

_CODES = {
    400: "invalid",
    401: "unauthorised",
    403: "foreign",
    404: "not_found",
    405: "wrong_method",
    408: "stalled",
    413: "too_large",
    422: "invalid",
    500: "internal",
    503: "busy",
}
_ADVICE = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "1"}}


class Problem(msgspec.Struct):
    """Why a request was refused: a code for programs and a sentence for people."""

    code: str
    detail: str


def json_response(content: object, status: int = HTTPStatus.OK, headers: Mapping[str, str] | None = None) -> Response:
    return Response(msgspec.json.encode(content), status, headers, media_type="application/json")


def refusal(error: HTTPException) -> Response:
    status = error.status_code
    return json_response(
        Problem(_CODES.get(status, "invalid"), error.detail), status, error.headers or _ADVICE.get(status)
    )


def problem_of(error: ZuimingError) -> Problem:
    return Problem("column" if isinstance(error, ColumnError) else "unusable", str(error))


async def handle(_: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):  # FastAPI's own answer would repeat the input
        faults = (f"{fault['loc'][-1]}: {fault['msg']}" for fault in error.errors())
        return refusal(HTTPException(HTTPStatus.UNPROCESSABLE_ENTITY, "; ".join(faults)))
    if isinstance(error, ZuimingError):
        return json_response(problem_of(error), HTTPStatus.UNPROCESSABLE_ENTITY)
    assert isinstance(error, HTTPException)
    return refusal(error)


HANDLED = (HTTPException, RequestValidationError, ZuimingError)
