"""The mock's REST API: its latency, rate limits and routes, and a record of every request."""

import asyncio
import hashlib
import json
import re
import time
from dataclasses import dataclass
from time import monotonic as now

from aiohttp import web

from tests.wire.payloads import controls, snowflake, stamp

TOKEN = "fake.token.for-the-mock"
FORUM, REQUIRE_TAG = 15, 1 << 4
# So many requests in so many seconds.
LIMITS = {"post": (5, 5), "patch": (5, 5), "delete": (5, 1), "pin": (5, 5), "hook": (5, 2), "other": (50, 1)}


COMPONENTS_V2 = 1 << 15  # such a message has no content or embeds, and cannot go back


class Refused(Exception):
    def __init__(self, status, code, text, **more):
        self.status, self.body = status, {"message": text, "code": code, **more}


@dataclass
class Call:
    at: float
    method: str
    path: str
    json: object
    size: int
    files: dict
    status: int = 0
    seen: float = 0.0


def shape(call):
    return f"{call.method} {re.sub(r'/t?[0-9]{15,}', '/*', call.path)} {call.status}"


class Rest:
    """A part of `mock.Discord`."""

    def __init__(self):
        super().__init__()
        self.calls, self.commands = [], []
        self.changes = []  # (when a player sees it, the message, its controls) for each post and edit
        self.nonces, self.buckets, self.cdn = {}, {}, {}
        self.hook = lambda call: None  # may raise Refused, or return something to await, before a request
        self.after = lambda call: None  # may raise Refused after a request has been carried out
        self.old, self.old_edits = set(), (3, 6)  # messages over an hour old, and the limit on editing them
        self.pending, self._uplink_free = 0, 0.0

    def traffic(self, since=0):
        """The requests made and the bytes uploaded since `len(self.calls)` was `since`."""
        return len(self.calls) - since, sum(call.size for call in self.calls[since:])

    async def _cdn(self, request):
        return web.Response(body=self.cdn[request.match_info["id"]])

    async def _rest(self, request):
        self.pending += 1
        try:
            call = await self._read(request)
            if self.uplink:  # one line, which all requests share
                self._uplink_free = max(self._uplink_free, now()) + call.size / self.uplink
                await asyncio.sleep(self._uplink_free - now())
            await asyncio.sleep(self.latency / 2)
            headers = {"Via": "1.1 google"}
            try:
                if waiting := self.hook(call):
                    await waiting
                self._limit(call, headers)
                body = self._route(call, request)
                call.status, call.seen = 204 if body is None else 200, now()
                self.after(call)
            except Refused as refusal:
                call.status, body = refusal.status, refusal.body
            raw = None if body is None else json.dumps(body).encode()
            await asyncio.sleep(self.latency / 2)
            return web.Response(
                status=call.status,
                body=raw,
                headers=headers | {"Content-Type": "application/json" if raw else "text/html"},
            )
        finally:
            self.pending -= 1

    async def _read(self, request):
        files, body, size = {}, None, 0
        if request.content_type.startswith("multipart/"):
            async for part in await request.multipart():
                content = bytes(await part.read())
                size += len(content)
                if part.name == "payload_json":
                    body = json.loads(content)
                else:
                    files[part.filename] = content
        elif raw := await request.read():
            body, size = json.loads(raw), len(raw)
        self.calls.append(
            Call(
                now(),
                request.method,
                "/" + request.match_info["path"],
                body,
                request.content_length or size,
                files,
            )
        )
        return self.calls[-1]

    def _take(self, key, most, seconds):
        used, reset = self.buckets.get(key, (0, 0))
        used, reset = (0, now() + seconds) if reset <= now() else (used, reset)
        self.buckets[key] = (min(used + 1, most), reset)
        return most - used - 1, round(reset - now(), 3)

    def _limit(self, call, headers):
        parts = call.path.split("/")[1:]
        if parts[0] == "interactions":
            return
        kind = "hook" if parts[0] == "webhooks" else "pin" if "pins" in parts else call.method.lower()
        kind = kind if kind in LIMITS and (kind == "hook" or "messages" in parts) else "other"
        most, seconds = LIMITS[kind]
        left, wait = self._take((kind, *parts[: 3 if kind == "hook" else 2]), most, seconds)
        headers |= {
            "X-RateLimit-Limit": str(most),
            "X-RateLimit-Remaining": str(max(left, 0)),
            "X-RateLimit-Reset": str(time.time() + wait),
            "X-RateLimit-Reset-After": str(wait),
            "X-RateLimit-Bucket": hashlib.md5(kind.encode()).hexdigest(),
        }
        if left < 0:
            raise Refused(429, 0, "You are being rate limited.", retry_after=wait, **{"global": False})
        if kind == "patch" and parts[-1] in self.old:
            left, wait = self._take(("old", parts[1]), *self.old_edits)
            if left < 0:
                text = "Maximum number of edits to messages older than 1 hour reached."
                raise Refused(429, 30046, text, retry_after=wait, **{"global": False})

    def _attachment(self, name, content):
        self.cdn[identifier := snowflake()] = content
        url = f"http://127.0.0.1:{self.port}/cdn/{identifier}/{name}"
        return {"id": identifier, "filename": name, "size": len(content), "url": url, "proxy_url": url}

    def _write(self, message, body, call):
        after = message | body
        if (message["flags"] | (body.get("flags") or 0)) & COMPONENTS_V2:
            if after["content"] or after["embeds"] or not after["components"]:
                raise Refused(400, 50035, "Invalid Form Body")
            message["flags"] |= COMPONENTS_V2
        for key in ("embeds", "components"):
            message[key] = body.get(key, message[key]) or []
        message["content"] = body.get("content", message["content"]) or ""
        if "attachments" in body or call.files:
            if any(not content for content in call.files.values()):
                raise AssertionError("an empty file was uploaded")
            message["attachments"] = [self._attachment(*file) for file in call.files.items()]
        self.changes.append((now() + self.latency / 2, message["id"], controls(message)))
        return message

    def _create(self, channel, body, call, act=None):
        message = {
            "id": snowflake(),
            "channel_id": channel,
            "author": self.bot,
            "content": "",
            "timestamp": stamp(),
            "edited_timestamp": None,
            "tts": False,
            "mention_everyone": False,
            "mentions": [],
            "mention_roles": [],
            "attachments": [],
            "embeds": [],
            "components": [],
            "pinned": False,
            "type": 0,
            "flags": body.get("flags") or 0,
        }
        if act:
            message |= {
                "type": 20,
                "webhook_id": self.app,
                "application_id": self.app,
                "interaction_metadata": {
                    "id": act.payload["id"],
                    "type": act.payload["type"],
                    "authorizing_integration_owners": {},
                    "user": act.payload.get("user") or act.payload["member"]["user"],
                },
            }
            act.messages.append(message)
        self.messages[message["id"]] = message
        return self._write(message, body, call)

    def _callback(self, act, call):
        kind, data = call.json["type"], call.json.get("data") or {}
        if act.acked:
            raise Refused(400, 40060, "Interaction has already been acknowledged.")
        if now() - act.at > 3:
            raise Refused(404, 10062, "Unknown interaction")
        act.acked, resource = now(), {"type": kind}
        if kind in (4, 5):
            resource["message"] = self._create(act.payload["channel_id"], data, call, act)
            act.original = resource["message"]["id"]
        elif kind in (6, 7):
            act.original = act.payload["message"]["id"]
            if kind == 7:
                resource["message"] = self._write(self.messages[act.original], data, call)
        act.modal, act.choices = data if kind == 9 else None, data.get("choices")
        interaction = {"id": act.payload["id"], "type": act.payload["type"]}
        interaction |= {"response_message_id": act.original} if act.original else {}
        return {"interaction": interaction} | ({"resource": resource} if kind in (4, 7) else {})

    def _message(self, identifier):
        if identifier not in self.messages:
            raise Refused(404, 10008, "Unknown Message")
        return self.messages[identifier]

    def _sync(self, commands):
        if any(c["type"] == 4 for c in self.commands) and not any(c["type"] == 4 for c in commands):
            raise Refused(400, 50240, "You cannot remove this app's Entry Point command in a bulk update.")
        self.commands = [
            c | {"id": snowflake(), "application_id": self.app, "version": "1"} for c in commands
        ]
        return self.commands

    def _thread(self, parent, call):
        body = call.json
        if parent["type"] != FORUM:
            return self.channels[self.channel(body["type"], parent["id"], body["name"])]
        if parent["flags"] & REQUIRE_TAG and not body.get("applied_tags"):
            raise Refused(400, 40067, "A tag is required to create a forum post in this channel")
        post = self.channel(11, parent["id"], body["name"])
        return self.channels[post] | {"message": self._create(post, body["message"], call)}

    def _route(self, call, request):
        parts, body = call.path.split("/")[1:], call.json
        if (
            parts[0] not in ("interactions", "webhooks")
            and request.headers.get("Authorization") != f"Bot {TOKEN}"
        ):
            raise Refused(401, 0, "401: Unauthorized")
        if parts[0] == "channels":
            if parts[1] not in self.channels:
                raise Refused(404, 10003, "Unknown Channel")
            if parts[1] in self.outside:
                raise Refused(403, 50001, "Missing Access")
            state = self.channels[parts[1]].get("thread_metadata", {})
            if state.get("archived") and call.method == "POST":
                state["archived"] = False
                self.emit("THREAD_UPDATE", self.channels[parts[1]])
            elif state.get("archived") and call.method in ("PATCH", "PUT"):
                raise Refused(400, 50083, "Thread is archived")
        if parts[0] == "webhooks" and not self.acts[parts[2]].acked:
            raise Refused(404, 10015, "Unknown Webhook")
        match call.method, parts:
            case "GET", ["users", "@me"]:
                return self.bot
            case "GET", ["oauth2", "applications", "@me"] | ["applications", "@me"]:
                return self.application
            case "GET", ["users", "@me", "guilds"]:
                return [{"id": self.guild, "name": "The Sump"}] * self.invited
            case "GET", ["guilds", _]:
                return {
                    key: v
                    for key, v in self._guild().items()
                    if key not in ("members", "channels", "threads")
                }
            case "GET", ["guilds", _, "members", _]:
                return self._guild()["members"][0]
            case "GET", ["guilds", _, "channels"]:
                return self._guild()["channels"]
            case "GET", ["gateway", "bot"]:
                return {
                    "url": self.url,
                    "shards": self.shards,
                    "session_start_limit": {
                        "total": 1000,
                        "remaining": 999,
                        "reset_after": 1,
                        "max_concurrency": 1,
                    },
                }
            case "GET", ["applications", _, "commands"]:
                return self.commands
            case "PUT", ["applications", _, "commands"]:
                return self._sync(body)
            case "POST", ["users", "@me", "channels"]:
                return self.channels[
                    self.dm(
                        {
                            "id": str(body["recipient_id"]),
                            "username": "x",
                            "discriminator": "0",
                            "avatar": None,
                        }
                    )
                ]
            case "POST", ["interactions", _, token, "callback"]:
                return self._callback(self.acts[token], call)
            case "POST", ["webhooks", _, token]:
                return self._create(self.acts[token].payload["channel_id"], body, call, self.acts[token])
            case method, ["webhooks", _, token, "messages", "@original"]:
                message = self._message(self.acts[token].original)
                return self._write(message, body, call) if method == "PATCH" else message
            case "GET", ["channels", channel]:
                return self.channels[channel]
            case "POST", ["channels", channel, "threads"]:
                return self._thread(self.channels[channel], call)
            case "GET", ["channels", channel, "messages"]:
                before = int(request.query.get("before", 2**63))
                return [m for m in reversed(self.history(channel)) if int(m["id"]) < before][
                    : int(request.query["limit"])
                ]
            case "POST", ["channels", channel, "messages"]:
                nonce = body.get("nonce") if body.get("enforce_nonce") else snowflake()
                if nonce not in self.nonces:
                    self.nonces[nonce] = self._create(channel, body, call)
                return self.nonces[nonce]
            case "PUT", ["channels", _, "messages", "pins", message]:
                self._message(message)["pinned"] = True
                return None
            case "GET", ["channels", _, "messages", message]:
                return self._message(message)
            case "PATCH", ["channels", _, "messages", message]:
                return self._write(self._message(message), body, call)
            case "DELETE", ["channels", _, "messages", message]:
                del self.messages[self._message(message)["id"]]
                return None
        raise AssertionError(f"the mock lacks {call.method} {call.path}")
