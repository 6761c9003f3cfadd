"""The routes that programs use."""

from http import HTTPStatus
from itertools import islice
from typing import Annotated

from fastapi import FastAPI, Form, HTTPException, Path, Request, Response, UploadFile

from zuiming.law import names
from zuiming.web import records
from zuiming.web.bodies import decoded
from zuiming.web.gathering import Gatherer
from zuiming.web.jobs import FileFormat, Upload, batch_steps, file_steps
from zuiming.web.limits import MOST_RANKED
from zuiming.web.openapi import answers, json_content, takes
from zuiming.web.problems import json_response
from zuiming.web.service import Service
from zuiming.web.work import JobResponse, Lanes

MEDIA_TYPES: dict[FileFormat, str] = {
    "json": "application/json",
    "jsonl": "application/x-ndjson",
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}

_INSTANT_BYTES, _SHORT_BYTES, _SHORT_TEXTS = 16_384, 262_144, 16
_MOST_STORED = 100
_PREDICTIONS = json_content(records.Predictions)


def add_predicting(app: FastAPI, service: Service, lanes: Lanes) -> None:
    gatherer = Gatherer(service.predict)

    @app.post("/v1/predict", responses=answers(_PREDICTIONS), openapi_extra=takes(records.PredictRequest))
    async def predict(request: Request) -> Response:
        """Charges, articles and term for each text. A text that cannot be used gets a record with the status error."""
        body = await request.body()
        asked = decoded(body, records.PredictRequest)
        if len(asked.texts) > service.limits.texts:
            raise HTTPException(413, f"a request may hold {service.limits.texts:,} texts")
        if len(body) > _SHORT_BYTES or len(asked.texts) > _SHORT_TEXTS:
            return JobResponse(lanes, batch_steps(service, asked), MEDIA_TYPES["json"])
        if service.is_instant and len(body) <= _INSTANT_BYTES and not asked.explain:
            found = await gatherer.predict(asked.texts, asked.top)
        else:
            found = await lanes.short(lambda: list(service.predict(asked.texts, asked.top, asked.explain)))
        return json_response(records.Predictions(found))

    @app.post("/v1/file", responses=answers({media: {} for media in MEDIA_TYPES.values()} | _PREDICTIONS))
    async def predict_file(
        request: Request,
        file: UploadFile,
        format: Annotated[FileFormat, Form(description="A table keeps the file's other columns")] = "json",
        column: Annotated[str, Form(max_length=200, description="The column that holds the text")] = "",
        top: Annotated[int, Form(ge=1, le=MOST_RANKED)] = 5,
        explain: Annotated[bool, Form()] = False,
    ) -> Response:
        """A record for a document, or for each row of a table, in any format that `zuiming predict` reads."""
        upload = Upload(file.file, file.filename or "upload", column or None, top, explain)
        headers = {} if format == "json" else {"Content-Disposition": f'attachment; filename="zuiming.{format}"'}
        return JobResponse(
            lanes, file_steps(service, upload, request.state.scratch, format), MEDIA_TYPES[format], headers
        )


def add_looking_up(app: FastAPI, service: Service) -> None:
    @app.get("/v1/charges/{name}", responses=answers(json_content(records.ChargeCard)))
    def charge(name: Annotated[str, Path(max_length=100, examples=["盗窃罪"])]) -> Response:
        """A charge's citation and card, by its official, former or short name."""
        try:
            card = service.card(name) or service.card(names.resolve(name))
        except names.UnknownCharge:
            card = None
        if card is None:
            raise HTTPException(HTTPStatus.NOT_FOUND, "no charge of that name has a card")
        return json_response(card)

    @app.get("/v1/library/cases", responses=answers(json_content(records.StoredCases)))
    def library_cases(id: str) -> Response:
        """The library's cases with this id, in full."""
        if service.library is None:
            raise HTTPException(HTTPStatus.NOT_FOUND, "the server was started without --library")
        return json_response(records.StoredCases(list(islice(service.library.cases(id=id), _MOST_STORED))))

    @app.get("/v1/model", responses=answers(json_content(records.ModelFacts)))
    def model() -> Response:
        """The version, the sizes of the model and the library, and the limits."""
        return json_response(service.facts())

    @app.get("/health", responses=answers(json_content(records.Health)))
    async def health() -> Response:
        """Answers once the model is loaded. It needs no token."""
        return json_response(records.Health("ok"))
