"""People who use the bot through the stand-in."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.bench import payloads
from bot.bench.exchange import Exchange
from bot.bench.payloads import Json, Message
from bot.bench.stand_in import StandIn

_COMMAND, _CONTROL, _AUTOCOMPLETE, _FORM = 2, 3, 4, 5
_MANAGE_SERVER = 1 << 5
#: View Channel, Send Messages, Embed Links, Attach Files, Read Message History, and in threads.
_USUAL = sum(1 << bit for bit in (10, 11, 14, 15, 16, 38))


class Upload(NamedTuple):
    """A file given as a command's option."""

    name: str
    data: bytes


@dataclass(frozen=True)
class Person:
    """A member of a server, in one channel. `dataclasses.replace` takes them elsewhere.

    Each act waits for the bot's reply, and raises `Unanswered` if the bot stops first.
    """

    discord: StandIn = field(repr=False)
    id: int = field(default_factory=payloads.new_id)
    guild: int = 1000
    channel: int = field(default_factory=payloads.new_id)
    manager: bool = False
    in_thread: bool = False
    #: What the bot is told that it may do here.
    bot_permissions: int = _USUAL
    #: Without this, an act returns as soon as it is sent.
    waits: bool = True

    @property
    def mention(self) -> str:
        return f"<@{self.id}>"

    async def use(self, command: str, /, **options: object) -> Exchange:
        """Use a slash command, such as `battle new`. An option may be a person or an upload."""
        return await self._act(_COMMAND, self._command(command, options))

    async def suggest(
        self, command: str, option: str, typed: str = "", /, **filled: object
    ) -> Exchange:
        """Type in an option that has autocomplete."""
        data = self._command(command, {**filled, option: typed}, focused=option)
        return await self._act(_AUTOCOMPLETE, data)

    async def click(self, message: Message, label: str) -> Exchange:
        """Click the button whose label starts so."""
        for button in message.buttons:
            if button["label"].startswith(label):
                data = {"component_type": 2, "custom_id": button["custom_id"]}
                return await self._act(_CONTROL, data, message)
        raise LookupError(f"{label!r} is not among {message.labels}")

    async def choose(self, message: Message, *values: str) -> Exchange:
        """Choose from a message's menu, by the options' values."""
        if message.menu is None:
            raise LookupError(f"There is no menu in {message.content!r}")
        data = {"component_type": 3, "custom_id": message.menu["custom_id"], "values": values}
        return await self._act(_CONTROL, data, message)

    async def submit(self, opened: Exchange, /, **answers: str) -> Exchange:
        """Fill in the form that an exchange opened."""
        if opened.form is None:
            raise LookupError("No form was opened")
        entries = ({"type": 4, "custom_id": key, "value": text} for key, text in answers.items())
        labels = [{"type": 18, "component": entry} for entry in entries]
        data = {"custom_id": opened.form["custom_id"], "components": labels}
        return await self._act(_FORM, data, opened.source)

    async def _act(self, kind: int, data: Json, source: Message | None = None) -> Exchange:
        exchange = Exchange(self.channel, source)
        payload = {
            "type": kind,
            "version": 1,
            "data": data,
            "guild_id": str(self.guild),
            "channel": payloads.channel(self.channel, thread=self.in_thread),
            "member": payloads.member(self.id, _USUAL | _MANAGE_SERVER * self.manager),
            "app_permissions": str(self.bot_permissions),
            "attachment_size_limit": 10 * 2**20,
            **({"message": source.json()} if source else {}),
        }
        await self.discord.interact(exchange, payload)
        return await exchange.answered() if self.waits else exchange

    def _command(self, command: str, given: dict[str, object], focused: str = "") -> Json:
        """Return a command as Discord would send it, going by what the bot has synced."""
        path, known = [], self.discord.commands
        for name in command.split():
            path.append(_named(known, name))
            known = path[-1].get("options", [])
        resolved: Json = {"users": {}, "attachments": {}}
        options = [
            {"name": name, "type": _named(known, name)["type"], "value": self._value(it, resolved)}
            | ({"focused": True} if name == focused else {})
            for name, it in given.items()
        ]
        for part in reversed(path):
            options = [{"name": part["name"], "type": part["type"], "options": options}]
        return {**options[0], "id": "1", "resolved": resolved}

    def _value(self, given: object, resolved: Json) -> object:
        if isinstance(given, Person):
            resolved["users"][str(given.id)] = payloads.user(given.id)
            return str(given.id)
        if isinstance(given, Upload):
            number = payloads.new_id()
            self.discord.uploads[number] = given.data
            links = dict.fromkeys(("url", "proxy_url"), f"{self.discord.url}/uploads/{number}")
            about = {"id": str(number), "filename": given.name, "size": len(given.data)}
            resolved["attachments"][str(number)] = about | links
            return str(number)
        return given


def _named(items: list[Json], name: str) -> Json:
    for item in items:
        if item["name"] == name:
            return item
    raise LookupError(f"The bot has synced nothing called {name!r}")
