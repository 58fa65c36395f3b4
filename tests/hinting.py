"""Finding which of a system's hints an order would bring."""


def suited(game, pace=None):
    """Return the keys of the hints that suit what came of the last order, however many they are."""
    hints, pace = game.referee.system.hints, pace or game.referee.game.pace
    return {hint.key for hint in hints for event in game.events if hint.explains(event, pace)}
