"""The named points at which traits and advanced rules act. See `hooks`.

A point heeds the traits of its case's `unit`, unless it names another. The words of a flag that
forbids something follow the unit's name: "is pinned".
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from campaign.systems.fast_and_dirty.hooks import Event, Flag, Modifier, Offer, Upshot, Value

if TYPE_CHECKING:
    from campaign.kit.tactics import Candidate
    from campaign.referee.scene import Scene
    from campaign.systems.fast_and_dirty import cases
    from campaign.systems.fast_and_dirty.cases import Case, Setting
    from campaign.systems.fast_and_dirty.menus.sketch import Action, Asking, Sketch
    from campaign.systems.fast_and_dirty.orders import Activation, AnyStep, Order
    from campaign.systems.fast_and_dirty.ratings import Marker
    from campaign.systems.fast_and_dirty.rules.quality import Test
    from campaign.systems.fast_and_dirty.steps.moving import Stop
    from campaign.systems.fast_and_dirty.tactics import Prospect
    from campaign.table.paths import Path

# The turn.

#: Before the first turn, with the forces deployed. Then before each turn's initiative.
BATTLE_BEGINS: Event[Setting] = Event()
TURN_BEGINS: Event[Setting] = Event()
#: Whether a rule has opened the turn in its own way, so that no initiative is rolled.
TURN_OPENED: Upshot[Setting, bool] = Upshot()
#: Added to the initiative die of the side of a unit, which stands for its force.
INITIATIVE: Modifier[Case] = Modifier()
#: Whether a roll for the initiative is void, and must be made again when the steps pushed are done.
INITIATIVE_VOID: Upshot[cases.Initiative, bool] = Upshot()
#: Whether a rule has seen to what comes next, so that the sides do not alternate.
NEXT_GO: Upshot[Setting, bool] = Upshot()
#: Between any two activations, and whenever a unit has moved.
LOOK_ROUND: Event[Setting] = Event()
#: Looking round has pushed a question, which comes before anything else.
UNSETTLED: Flag[Setting] = Flag()
TURN_ENDS: Event[Setting] = Event()
#: In a lull, for each unit on the table, after any withdrawal.
LULL: Event[Case] = Event()

# Orders.

#: It can be activated although it is off the table; it is never activated.
IN_RESERVE: Flag[Case] = Flag()
INERT: Flag[Case] = Flag()
ACTIONS: Offer[Case, Action] = Offer()
#: What it can do as one of the two parts of a Command action.
DUTIES: Offer[Case, Action] = Offer()
CANNOT_CHOOSE: Flag[cases.Choice] = Flag()
#: Further questions, before its action is chosen and after.
PRELUDE: Value[Asking, Sketch] = Value()
RIDER: Value[Asking, Sketch] = Value()
#: Before its Resolve is checked. Whatever is done here must be done at once, with no steps.
ACTIVATES: Event[Activation] = Event()
#: What it really does, once it has come through any morale test.
OBEYS: Upshot[Case, Order] = Upshot()
#: Before its marker is removed.
FINISHES: Event[Case] = Event()

# Quality, Resolve and markers.

TEST_TARGET: Value[cases.Trial, int] = Value()
TEST_BONUS: Modifier[cases.Trial] = Modifier()
#: Dice that are not rolled: each +1 is a success, and each -1 a failure.
SURE_DICE: Modifier[cases.Trial] = Modifier()
RETEST: Upshot[cases.Trial, Test] = Upshot()
#: Its dice for "fire" or for an "assault", after any second try.
REROLL: Upshot[cases.Trial, list[int]] = Upshot()
#: Levels of Resolve.
RESOLVE: Modifier[Case] = Modifier()
UNBREAKABLE: Flag[Case] = Flag()
MUST_TEST: Flag[Case] = Flag()
NEED_NOT_TEST: Flag[Case] = Flag()
#: The marker whose effects it feels.
MARKER: Value[Case, Marker] = Value()
#: It makes a difference whether a hit falls on its squad leader.
MINDS_ITS_LEADER: Flag[Case] = Flag()
COHERENCY: Value[Case, int] = Value()
#: It has no communications.
CUT_OFF: Flag[Case] = Flag()
#: It need not test Command Response.
RESPONSIVE: Flag[Case] = Flag()

# Movement.

#: Inches added to its basic move, before a Rush doubles it; and then the whole allowance.
RATE: Modifier[cases.Journey] = Modifier()
ALLOWANCE: Value[cases.Journey, float] = Value()
COST: Value[cases.Journey, float] = Value()
IGNORES_GOING: Flag[Case] = Flag()
IGNORES_OBSTACLES: Flag[cases.Journey] = Flag()
AIRBORNE: Flag[Case] = Flag()
#: It cannot choose to move; it does not even fall back; it cannot go by this path.
CANNOT_MOVE: Flag[Case] = Flag()
ROOTED: Flag[Case] = Flag()
CANNOT_GO: Flag[cases.Journey] = Flag()
#: The path that it really takes, as it sets off.
SETS_OFF: Upshot[cases.Journey, Path] = Upshot()
#: Where along its path something happens.
STOPS: Offer[cases.Journey, Stop] = Offer()
#: It gets out of an aircraft that stays in the air.
ABSEILS: Flag[Case] = Flag()

# Fire.

OUT_OF_SIGHT: Flag[cases.Meeting] = Flag()
#: It leaves an enemy alone, who then has no place in its fire priority.
SPARES: Flag[cases.Meeting] = Flag()
CANNOT_FIRE: Flag[Case] = Flag()
CANNOT_SHOOT: Flag[cases.Shot] = Flag()
CANNOT_BE_SHOT: Flag[cases.Shot] = Flag("target")
#: Fire priority does not bind it; it may be fired at whatever the firer's priority.
PICKS_FREELY: Flag[Case] = Flag()
OBVIOUS: Flag[Case] = Flag()
#: Figures that are too busy to fire.
BUSY: Modifier[Case] = Modifier()
FIRES_APART: Flag[Case] = Flag()
#: Its heavy weapon fires although it has moved; its guns fire at Standard speed as at Cautious.
STEADY: Flag[Case] = Flag()
MORE_GUNS: Modifier[Case] = Modifier()
MULTIPLIER: Value[cases.Aiming, float] = Value()
#: Range bands that are added to fire at it.
FARTHER: Modifier[Case] = Modifier()
#: The grade of cover that it has.
COVER: Value[Case, int] = Value()
FIRE_DICE: Value[cases.Shot, int] = Value()
#: Its die for Fire Effect or an assault counts as a 6.
ROLLS_SIX: Flag[Case] = Flag()
FIRE_EFFECT: Modifier[cases.Shot] = Modifier()
INCOMING: Modifier[cases.Shot] = Modifier("target")
#: What it may do before fire at it is worked out.
EVADES: Offer[cases.Meeting, AnyStep] = Offer("target")
#: Whether a rule has resolved a shot in its own way; and then the hits that it would expect.
SHOT_TAKEN: Upshot[cases.Shot, bool] = Upshot()
LIKELY_HITS: Value[cases.Shot, float] = Value()
VICTIM: Value[cases.Shot, int | None] = Value()
#: Where a blast lands, if anywhere, when it has failed to range in. It is a path of one point.
STRAYS: Upshot[cases.Shot, Path] = Upshot()
#: A blast has landed, and it is not yet settled whom it catches.
BURSTS: Event[cases.Burst] = Event()
#: Whether a shell or a rocket is stopped on its way to a unit.
INTERCEPTED: Upshot[cases.Attack, bool] = Upshot()

# Damage.

HITS_LEFT: Upshot[cases.Hits, int] = Upshot()
#: The chance that a hit is one of those left.
UNSAVED: Value[cases.Hits, float] = Value()
#: How bad each of some hits on troops is, if a rule has rolled for them in its own way.
DAMAGE_ROLLED: Upshot[cases.Hits, list[int] | None] = Upshot()
#: Added to a weapon's Damage or its anti-tank rating, and to the armour of troops.
DAMAGE: Modifier[cases.Hit] = Modifier("attacker")
ARMOUR: Modifier[cases.Hit] = Modifier()
#: 0 for no harm, 1 for a wound and 2 for a kill.
SEVERITY: Value[cases.Hit, int] = Value()
FELLED: Event[cases.Casualty] = Event()
#: After any attack but an assault on troops, whether or not it hit.
FIRED_ON: Event[cases.Attack] = Event()
#: What a penetrating hit does: "kill", "system" or "shaken".
PENETRATED: Upshot[cases.Attack, str] = Upshot()
WRECKED: Event[Case] = Event()

# Close assault.

CANNOT_ASSAULT: Flag[cases.Meeting] = Flag()
#: It has been reached by a charge, and nothing has yet been rolled.
CONTACTED: Event[cases.Meeting] = Event("target")
ASSAULT: Modifier[cases.Meeting] = Modifier()
#: How many of its enemy's figures can get at it.
OPPONENTS: Value[Case, int] = Value()
KILL_DICE: Modifier[Case] = Modifier()
#: It cancels a kill on a 5 or 6.
PARRIES: Flag[Case] = Flag()
#: An enemy that leaves it standing falls back, and it does not.
REPELS: Flag[Case] = Flag()
SLAYS: Event[cases.Slaughter] = Event()
#: Every figure has something to use against a vehicle.
CARRIES_CHARGES: Flag[Case] = Flag()

# What players are shown, and what the computer thinks of.

SCENE: Value[Setting, Scene] = Value()
NOTES: Offer[Setting, str] = Offer()
#: What the risks along a path are reckoned to cost, in figures.
PERIL: Value[cases.Journey, float] = Value()
IDEAS: Offer[Prospect, Candidate] = Offer()
