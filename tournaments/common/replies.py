"""An ASGI reply that is made now and sent later, so that a slow phone holds nothing up."""

from typing import Any


async def whole_reply(app: Any, scope: Any, receive: Any = None) -> list[Any]:
    """The reply's messages. Without `receive`, the request has no body."""
    messages: list[Any] = []

    async def keep(message: Any) -> None:
        messages.append(message)

    async def no_body() -> Any:
        return {"type": "http.request"}

    await app(scope, receive or no_body, keep)
    return messages


async def send_reply(messages: list[Any], send: Any) -> None:
    for message in messages:
        await send(message)
