"""The socket by which a tab hears of changes, and says what it has in view.

A browser allows six ordinary connections to a server, so tabs that each held one open would
starve the rest. Sockets are not counted among them.
"""

import asyncio
import json
from contextlib import suppress
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from generator.studio.live.game_drawing import CardAddress
from generator.studio.workspace import Studio

_MOST_WANTED = 400


async def news(socket: WebSocket) -> None:
    """Sends the state at once, and again whenever it changes."""
    studio: Studio = socket.app.state.studio
    loop, changed = asyncio.get_running_loop(), asyncio.Event()
    await socket.accept()
    with studio.listening(lambda: loop.call_soon_threadsafe(changed.set)):
        sending = asyncio.create_task(_send_states(socket, studio, changed))
        try:
            async for text in socket.iter_text():
                if studio.has_project:
                    _hear(studio, socket, text)
        finally:
            sending.cancel()
            if studio.has_project:
                studio.live.want(socket, [])
                studio.show_in(socket, None)


async def _send_states(socket: WebSocket, studio: Studio, changed: asyncio.Event) -> None:
    sent: dict[str, Any] = {"games": []}
    with suppress(WebSocketDisconnect, RuntimeError):  # the tab was closed
        while True:
            changed.clear()
            state = studio.state()
            await socket.send_text(json.dumps(_without_repeats(state, sent)))
            sent = state
            await changed.wait()


def _without_repeats(state: dict[str, Any], sent: dict[str, Any]) -> dict[str, Any]:
    """The state, with null for each card that is just as the tab has it, in the same place."""
    known = {
        (game["id"], deck["id"]): dict(enumerate(deck["cards"]))
        for game in sent["games"]
        for deck in game["decks"]
    }

    def shortened(game_id: str, deck: dict[str, Any]) -> dict[str, Any]:
        old = known.get((game_id, deck["id"]), {})
        cards = [None if card == old.get(at) else card for at, card in enumerate(deck["cards"])]
        return {**deck, "cards": cards}

    games = [
        {**game, "decks": [shortened(game["id"], deck) for deck in game["decks"]]}
        for game in state["games"]
    ]
    return {**state, "games": games}


def _hear(studio: Studio, socket: WebSocket, text: str) -> None:
    """Takes a tab's message: a list of the cards in view, or an object with its language."""
    try:
        asked = json.loads(text)
        if isinstance(asked, dict):
            studio.show_in(socket, str(asked["language"] or "") or None)
            return
        cards = asked[:_MOST_WANTED]
        wanted = [CardAddress(str(c["game"]), str(c["deck"]), int(c["index"])) for c in cards]
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
        wanted = []
    studio.live.want(socket, wanted)
