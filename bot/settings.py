"""Settings, from the environment or a `.env` file in the working folder."""

from pathlib import Path

from pydantic import NonNegativeInt, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.store.backups import Shelf
from campaign.refusal import Refused


class Settings(BaseSettings):
    """Each is read from the variable of the same name in capitals."""

    model_config = SettingsConfigDict(env_file=".env", env_ignore_empty=True, extra="ignore")

    discord_token: SecretStr | None = None
    sitrep_db: Path = Path("sitrep.db")
    #: The folder of the automatic backups, and how many daily ones to keep.
    sitrep_backups: Path | None = None
    sitrep_keep_backups: NonNegativeInt = 7
    #: For proxies and tests: where to find Discord.
    discord_api_url: str | None = None
    discord_gateway_url: str | None = None

    @property
    def shelf(self) -> Shelf:
        folder = self.sitrep_backups or Shelf.beside(self.sitrep_db).folder
        return Shelf(self.sitrep_db, folder, self.sitrep_keep_backups)


def load_settings() -> Settings:
    """Return the settings. Windows tools may have saved `.env` in an encoding of their own."""
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        try:
            return Settings(_env_file_encoding=encoding)
        except UnicodeError:
            continue
        except ValidationError as error:
            name = str(error.errors()[0]["loc"][0]).upper()
            raise Refused(f"{name} has a value that will not do.", "See docs/hosting.md.") from None
        except OSError as error:
            raise Refused(
                f".env cannot be read: {error.strerror}.", "Mend or remove it."
            ) from error
    raise Refused(".env is not a text file.", "Save it as UTF-8.")
