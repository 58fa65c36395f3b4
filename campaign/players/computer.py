"""The computer opponent. Each rule system supplies its tactics."""

from campaign.referee.menu import Draft
from campaign.referee.view import Asked


class ComputerPlayer:
    """It answers from its own side's view, and never touches the dice."""

    def decide(self, decision: Asked) -> Draft:
        return decision.advice()
