"""`zuiming serve`."""

import gc
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer


def serve(
    model: Annotated[Path | None, typer.Option(metavar="DIR", help="Serve this model, not the shipped one.")] = None,
    library: Annotated[Path | None, typer.Option(metavar="DIR", help="Show similar cases from this library.")] = None,
    host: Annotated[str, typer.Option(help="Any address but loopback needs a token.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    token: Annotated[
        str | None,
        typer.Option(envvar="ZUIMING_TOKEN", help="The secret that clients must send. The variable hides it better."),
    ] = None,
) -> None:
    """Serve the web page and the HTTP API."""
    from zuiming.library.store import Library
    from zuiming.predicting.model import Model
    from zuiming.web.access import Access
    from zuiming.web.server import create_app, listen, server_for
    from zuiming.web.service import Service

    access = Access(host, token)
    service = Service(Model.load(model), Library.open(library) if library else None)
    with listen(host, port) as listener:
        service.warm_up()
        server = server_for(create_app(service, access))
        gc.freeze()  # a full collection would walk all that is loaded, with every request waiting
        address = f"[{host}]" if ":" in host else host
        typer.echo(f"Serving on http://{address}:{listener.getsockname()[1]} (Ctrl-C stops it)", err=True)
        with suppress(KeyboardInterrupt):
            server.run([listener])
