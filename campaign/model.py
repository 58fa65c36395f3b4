"""The two bases of everything that is saved."""

from pydantic import BaseModel, ConfigDict


class Model(BaseModel):
    """Saved state that changes in play. An unknown key is an error, never silently lost."""

    model_config = ConfigDict(extra="forbid")


class Frozen(BaseModel):
    """A saved value that never changes."""

    model_config = ConfigDict(extra="forbid", frozen=True)
