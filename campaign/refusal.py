"""The one error that players are meant to see."""


class Refused(Exception):
    """Something a person asked for cannot be done. Nothing has changed.

    Both parts are whole sentences in the player's words, and use only what that player may know.
    """

    def __init__(self, cause: str, fix: str) -> None:
        super().__init__(cause, fix)
        self.cause = cause
        self.fix = fix

    def __str__(self) -> str:
        return f"{self.cause} {self.fix}"
