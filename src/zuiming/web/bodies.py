"""Reading a request's JSON."""

import codecs
import re
from http import HTTPStatus
from typing import TypeVar

import msgspec
from fastapi import HTTPException

Body = TypeVar("Body")

# A client may put a case where a field's name belongs, and the error would repeat it.
_ODD_FIELD = re.compile(r"(?<=unknown field) `(?![a-z_]{1,20}`\Z).*", re.DOTALL)


def decoded(content: bytes, kind: type[Body]) -> Body:
    try:
        return msgspec.json.decode(content.removeprefix(codecs.BOM_UTF8), type=kind)
    except UnicodeDecodeError:
        raise HTTPException(HTTPStatus.BAD_REQUEST, "the body is not in UTF-8") from None
    except msgspec.ValidationError as error:
        raise HTTPException(HTTPStatus.UNPROCESSABLE_ENTITY, _ODD_FIELD.sub("", str(error))) from None
    except msgspec.DecodeError as error:
        raise HTTPException(HTTPStatus.BAD_REQUEST, f"the body is not valid JSON: {error}") from None
