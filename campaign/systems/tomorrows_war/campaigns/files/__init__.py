"""A campaign's files: the whole of it as JSON, and its rosters and history for spreadsheets."""

from campaign.systems.tomorrows_war.campaigns.files.archive import (
    LARGEST_FILE,
    is_archive,
    restore,
)
from campaign.systems.tomorrows_war.campaigns.files.exports import export
from campaign.systems.tomorrows_war.campaigns.files.merging import read_roster

__all__ = ["LARGEST_FILE", "export", "is_archive", "read_roster", "restore"]
