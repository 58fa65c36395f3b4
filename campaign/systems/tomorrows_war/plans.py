"""A turn that is planned ahead, which only its own side knows."""

from campaign.kit import plans
from campaign.kit.plans import Planned
from campaign.model import Frozen


class Expected(Frozen):
    """How things stood when a plan was sealed. Any difference is a surprise."""

    enemies: tuple[str, ...]
    fighters: int


class Plan(plans.Plan):
    """The activations that are still to come, in order."""

    #: Set if the plan is to stop on a surprise.
    expected: Expected | None = None


def watches(order: Planned) -> bool:
    """Return whether an order is to go on Overwatch, which is done before anything else."""
    return order.draft["action"] == "overwatch"
