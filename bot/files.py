"""Reading and writing the files that someone at a command line names."""

from pathlib import Path

from campaign.refusal import Refused


def read_file(path: Path, limit: int) -> bytes:
    """Return a file, or as much of it as shows that it is over a limit."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise Refused(f"{path} cannot be read: {error.strerror}.", "Check the path.") from error


def write_file(path: Path, content: bytes) -> None:
    """Write a file, in place of any that is there."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    except OSError as error:
        raise Refused(f"{path} cannot be written: {error.strerror}.", "Choose another.") from error
