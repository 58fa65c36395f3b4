"""The JSON that Discord sends, with no more in it than a client needs."""

import itertools
import time
from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]

BOT = 42
EPHEMERAL = 1 << 6
#: The time that ids count from, in milliseconds since 1970.
_EPOCH = 1_420_070_400_000
_LONG_AGO = "2020-01-01T00:00:00+00:00"
_ids = itertools.count((int(time.time() * 1000) - _EPOCH) << 22)


def new_id() -> int:
    """Return an id that is later than every other."""
    return next(_ids)


def user(number: int) -> Json:
    """Return a person, or the bot."""
    name = {"username": f"user{number}", "discriminator": "0", "avatar": None}
    return {"id": str(number), **name, "bot": number == BOT}


def member(number: int, permissions: int) -> Json:
    """Return a person as a member of a server."""
    standing = {"roles": [], "flags": 0, "joined_at": _LONG_AGO, "permissions": str(permissions)}
    return {"user": user(number), **standing}


def application() -> Json:
    """Return the bot's application."""
    words = dict.fromkeys(("name", "description", "verify_key"), "Sitrep")
    rest = {"icon": None, "bot_public": True, "bot_require_code_grant": False, "flags": 0}
    return {"id": str(BOT), "owner": user(BOT), **words, **rest}


def channel(number: int, *, thread: bool) -> Json:
    """Return a server's channel, or a thread."""
    common = {"id": str(number), "name": f"channel{number}"}
    if not thread:
        return {**common, "type": 0, "position": 0, "permission_overwrites": []}
    state = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": _LONG_AGO}
    counts = {"message_count": 0, "member_count": 0}
    parents = {"parent_id": "1", "owner_id": "1"}
    return {**common, **counts, **parents, "type": 11, "thread_metadata": state}


@dataclass
class Message:
    """One of the bot's messages, as it now stands."""

    channel: int
    id: int = field(default_factory=new_id)
    content: str = ""
    rows: list[Json] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
    private: bool = False
    #: It answers an interaction, and is not a post from the outbox.
    is_reply: bool = False
    nonce: str | None = None
    pings: list[int] = field(default_factory=list)
    #: When it arrived, by `time.monotonic`.
    at: float = field(default_factory=time.monotonic)

    @property
    def buttons(self) -> list[Json]:
        return [item for row in self.rows for item in row["components"] if item["type"] == 2]

    @property
    def labels(self) -> list[str]:
        return [button["label"] for button in self.buttons]

    @property
    def menu(self) -> Json | None:
        items = (item for row in self.rows for item in row["components"])
        return next((item for item in items if item["type"] == 3), None)

    def write(self, body: Json, files: dict[str, bytes]) -> None:
        """Apply a request. What it leaves out stays as it was."""
        self.content = body.get("content", self.content) or ""
        self.rows = body.get("components", self.rows)
        if files or "attachments" in body:
            self.files = files
        allowed = body.get("allowed_mentions", {}).get("users", ())
        self.pings = [int(one) for one in allowed if f"<@{one}>" in self.content]

    def json(self) -> Json:
        return {
            "id": str(self.id),
            "channel_id": str(self.channel),
            "author": user(BOT),
            "content": self.content,
            "components": self.rows,
            "flags": EPHEMERAL if self.private else 0,
            "type": 0,
            "timestamp": _LONG_AGO,
            "edited_timestamp": None,
            **dict.fromkeys(("attachments", "embeds", "mentions", "mention_roles"), ()),
            **dict.fromkeys(("pinned", "mention_everyone", "tts"), False),
        }
