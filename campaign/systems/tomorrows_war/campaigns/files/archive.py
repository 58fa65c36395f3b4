"""A whole campaign as JSON, out and in again."""

import json
from collections.abc import Callable, Mapping
from itertools import chain
from typing import Any, Literal

from pydantic import ValidationError

from campaign.model import Model
from campaign.referee.reading.json_text import looks_like_json, misfits, read_json
from campaign.referee.reading.problems import refusal
from campaign.referee.reading.spreadsheet import whole_number
from campaign.refusal import Refused
from campaign.systems.tomorrows_war.campaigns.files.vetting import objections
from campaign.systems.tomorrows_war.campaigns.state import Campaign
from campaign.text import quoted

FORMAT = 1
SYSTEM = "tomorrows-war"
LARGEST_FILE = 10_000_000

#: By format: what turns the raw JSON of a file in that format into that of the next.
UPGRADES: Mapping[int, Callable[[dict[str, Any]], dict[str, Any]]] = {}

_LEAD = "The campaign cannot be imported."
_USE_AN_EXPORT = "Use the campaign.json that an export gave you."


class Archive(Model):
    """What campaign.json holds."""

    sitrep: Literal["campaign"] = "campaign"
    format: int = FORMAT
    system: str = SYSTEM
    campaign: Campaign


def archive(campaign: Campaign) -> bytes:
    """Return campaign.json. The turn in progress is left out, since it holds secret orders."""
    unfinished = {"campaign": {"operation", "correcting"}}
    data = Archive(campaign=campaign).model_dump(mode="json", exclude=unfinished)
    return (json.dumps(data, indent=1, ensure_ascii=False) + "\n").encode()


def is_archive(file: bytes) -> bool:
    """Return whether a file is meant as JSON, however damaged, rather than as a roster."""
    return looks_like_json(file)


def restore(file: bytes) -> Campaign:
    """Return the campaign in an exported file, ready to begin its next turn."""
    if len(file) > LARGEST_FILE:
        raise Refused(f"The file is over {LARGEST_FILE // 1_000_000} MB.", _USE_AN_EXPORT)
    data = read_json(file)
    for older in range(_format(data), FORMAT):
        data = UPGRADES[older](data)
    try:
        campaign = Archive.model_validate(data).campaign
    except ValidationError as error:
        raise refusal(misfits(error, data), _LEAD) from error
    campaign.operation, campaign.correcting, campaign.over = None, False, False
    problems = objections(campaign)
    if first := next(problems, None):
        raise refusal(chain([first], problems), _LEAD)
    return campaign


def _format(data: Any) -> int:
    """Return the format of a file, or refuse one that is not for this reader."""
    if not isinstance(data, dict) or data.get("sitrep") != "campaign":
        raise Refused("The file is not a Sitrep campaign.", _USE_AN_EXPORT)
    given = whole_number(str(data.get("format")))
    if given is None or given < 1:
        raise Refused("The file's “format” is missing or damaged.", _USE_AN_EXPORT)
    if given > FORMAT:
        raise Refused(
            f"The file comes from a newer Sitrep. This one reads formats up to {FORMAT}.",
            "Update Sitrep, or ask its host to.",
        )
    if data.get("system") != SYSTEM:
        raise Refused(
            f"The file's “system” is {quoted(str(data.get('system', ''))[:100])}, not {SYSTEM}.",
            "Use a campaign of Tomorrow's War.",
        )
    return given
