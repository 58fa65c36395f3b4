"""Settings, from the environment or a `.env` file in the working folder."""

from pathlib import Path

from pydantic import SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

from campaign.refusal import Refused


class Settings(BaseSettings):
    """Each is read from the variable of the same name in capitals."""

    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr | None = None
    sitrep_db: Path = Path("sitrep.db")
    #: For proxies and tests: where to find Discord.
    discord_api_url: str | None = None
    discord_gateway_url: str | None = None


def load_settings() -> Settings:
    """Return the settings, or refuse if the `.env` file cannot be read."""
    try:
        return Settings()
    except UnicodeDecodeError:
        return _from_utf16()
    except OSError as error:
        raise Refused(f"The .env file cannot be read: {error}.", "Mend or remove it.") from error


def _from_utf16() -> Settings:
    """Read `.env` as Windows PowerShell writes it."""
    try:
        return Settings(_env_file_encoding="utf-16")
    except UnicodeError as error:
        raise Refused("The .env file is not Unicode text.", "Save it as UTF-8.") from error
