"""The page, and a WebSocket for each player. ``docs/web-table.md`` lists the messages.

Everything that touches the room runs on the one event loop and never awaits, so it needs no lock.
"""

import asyncio
import json
import logging
import sqlite3
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket, WebSocketDisconnect

import blackjack_rules as bj
from blackjack_rules import rulebook

from .hosts import OnlyOurSites, Site
from .room import Room

MAX_MESSAGE = 2048
MAX_BACKLOG = 500
SECONDS_A_MESSAGE = 0.01
SECONDS_A_TICK = 0.1
TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}


class Connection:
    """One page. Who it is comes from its token alone, never from what it says later."""

    def __init__(self, room: Room, socket: WebSocket) -> None:
        self.room, self.socket = room, socket
        self.outbox: asyncio.Queue[str] = asyncio.Queue()
        self.tasks: list[asyncio.Task[None]] = []

    async def serve(self) -> None:
        await self.socket.accept()
        self.tasks = [asyncio.create_task(self.read()), asyncio.create_task(self.write())]
        try:
            done, _ = await asyncio.wait(self.tasks, return_when=asyncio.FIRST_COMPLETED)
            with suppress(WebSocketDisconnect, asyncio.CancelledError):
                done.pop().result()
        finally:
            self.hang_up()
            if self.send in self.room.pages:
                self.room.depart(self.send)

    def send(self, message: dict[str, Any]) -> None:
        """A page that stops reading is dropped, and never holds up the table."""
        self.outbox.put_nowait(json.dumps(message))
        if self.outbox.qsize() > MAX_BACKLOG:
            self.hang_up()

    def hang_up(self) -> None:
        for task in self.tasks:
            task.cancel()

    async def write(self) -> None:
        while True:
            await self.socket.send_text(await self.outbox.get())

    async def read(self) -> None:
        while (received := await self.socket.receive())["type"] == "websocket.receive":
            try:
                self.hear(message := json.loads(received.get("text") or ""))
            except (json.JSONDecodeError, RecursionError):
                self.send({"type": "refused", "message": "A message must be JSON text."})
            except bj.BlackjackError as error:
                is_seed = isinstance(message, dict) and "seed" in message
                self.send({"type": "refused", "message": str(error), "is_seed": is_seed})
            await asyncio.sleep(SECONDS_A_MESSAGE)

    def hear(self, message: object) -> None:
        room, player = self.room, self.room.pages.get(self.send)
        match message:
            case {"ask": "ping"}:
                self.send({"type": "pong"})
            case {"name": str(name)} if not player:
                self.welcome(room.store.sign_up(name))
            case {"token": str(token)} if not player:
                self.welcome(token)
            case _ if not player:
                raise bj.InvalidInputError('Send a "name" or a "token" first.')
            case {"move": move, "decision": decision}:
                room.obey(player, move, decision)
            case {"seed": str(seed), "commitment": commitment, "replace": bool(replace)}:
                room.give_seed(player, seed, commitment, replace)
            case {"ask": "wake"}:
                room.wake(player)
            case {"ask": "top_up"}:
                room.top_up(player)
            case {"ask": "sign_out"}:
                room.sign_out(player)
            case _:
                raise bj.InvalidInputError('Send a "move", with the number of its "decision".')

    def welcome(self, token: str) -> None:
        player = self.room.store.player(token)
        self.send({"type": "welcome", "token": token})
        self.room.arrive(player, self.send)


class PageFiles(StaticFiles):
    def file_response(self, path: Any, *args: Any, **options: Any) -> Response:
        response = super().file_response(path, *args, **options)
        # Windows may have .js registered as plain text, which no browser runs as a module.
        response.headers["content-type"] = TYPES.get(Path(path).suffix, response.media_type or "")
        response.headers["cache-control"] = "no-cache"  # So that old and new modules never mix.
        return response


def make_app(room: Room, sites: Iterable[Site] = ()) -> Starlette:
    async def play(socket: WebSocket) -> None:
        await Connection(room, socket).serve()

    async def rules(request: Request) -> Response:
        return HTMLResponse(rulebook.render(room.state.rules, format="html"))

    async def pay_table(request: Request) -> Response:
        rules, name = room.state.rules, request.query_params.get("side")
        if sides := [side for side in rules.side_bets if side.name == name]:
            alone = rules.replace(name=rules.name, side_bets=sides)
            return HTMLResponse(rulebook.render(alone, format="html", sections=["side_bets"]))
        return PlainTextResponse("The table has no such side bet.", 404)

    async def shoe(request: Request) -> Response:
        if revealed := room.store.revealed(request.path_params["commitment"]):
            return Response(revealed, media_type="application/json")
        return PlainTextResponse("No shoe with that commitment has been put away.", 404)

    async def keep_time() -> None:
        while True:
            await asyncio.sleep(SECONDS_A_TICK)
            try:
                room.tick()
            except sqlite3.Error:
                logging.exception("The table could not be saved, so it waits.")

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        timer = asyncio.create_task(keep_time())
        yield
        timer.cancel()

    routes = [
        WebSocketRoute("/play", play),
        Route("/rules", rules),
        Route("/pay-table", pay_table),
        Route("/shoes/{commitment}", shoe),
        Mount("/", PageFiles(directory=Path(__file__).with_name("page"), html=True)),
    ]
    return Starlette(routes=routes, middleware=[Middleware(OnlyOurSites, sites)], lifespan=lifespan)
