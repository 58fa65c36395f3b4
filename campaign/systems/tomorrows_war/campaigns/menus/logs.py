"""The pages of a campaign's log."""

from collections.abc import Callable, Mapping
from itertools import accumulate

from campaign.referee.menu import Form, Option, Question
from campaign.referee.sheet import Band, Row, Series, Sheet, Tone
from campaign.referee.step import NO_SIDE
from campaign.refusal import Refused
from campaign.systems.tomorrows_war.campaigns import sheets, tabletop, wording
from campaign.systems.tomorrows_war.campaigns.roster import LOST
from campaign.systems.tomorrows_war.campaigns.state import PRISONER, Campaign, Play, TurnRecord
from campaign.systems.tomorrows_war.campaigns.steps.asking import Ask
from campaign.systems.tomorrows_war.missions import BRIEFS
from campaign.text import counted, plain

_Page = Callable[[Form, Campaign, int], Sheet]


class ReadLog(Ask[Sheet]):
    """Anyone reads a page. Only the orders for the battle in hand are secret."""

    def prompt(self, view: Campaign, side: int) -> str:
        return "The campaign's log."

    def menu(self, form: Form, view: Campaign, side: int) -> Sheet:
        for key, page in (("soldier", "soldier"), ("turn", "history")):
            if form.given(key) and not form.given("page"):
                form.imply("page", page)
        no_orders = Refused("You have no orders for a battle just now.", "Choose another page.")
        has_orders = view.operation is not None and side != NO_SIDE
        pages: list[Option[_Page]] = [
            Option("force", "Force log", _force, aliases=("platoon", "insurgency", "roster")),
            Option("soldier", "Service record", _service_record),
            Option("fallen", "The fallen", _fallen),
            Option("history", "History", _history),
            Option("score", "Score", lambda form, view, side: score(view), aliases=("chart",)),
            Option("orders", "Your orders", _orders, barred=None if has_orders else no_orders),
        ]
        return form.one(Question("page", "Page", "Which page?", preset=True), pages)(
            form, view, side
        )

    def apply(self, play: Play, orders: Mapping[int, Sheet]) -> None:
        return


def score(view: Campaign) -> Sheet:
    """Return the chart of the score, with a line for each turn."""
    series = []
    for side, name in enumerate(view.names):
        turns = zip(view.history, view.adjustments(side), strict=True)
        gains = (record.sides[side].points + added for record, added in turns)
        series.append(Series(name, side, tuple(accumulate(gains))))
    rows = tuple(
        Row((f"{r.turn}. {r.title}", *(f"{side.points:+d}" for side in r.sides), _victor(view, r)))
        for r in view.history
    )
    return Sheet(
        "Campaign Victory Points",
        view.name,
        chart=tuple(series),
        columns=("Turn", *view.names, "Result"),
        bands=(Band("", rows),),
        foot=tuple(
            (name, str(points)) for name, points in zip(view.names, view.score, strict=True)
        ),
    )


def _victor(view: Campaign, record: TurnRecord) -> str:
    return plain(wording.verdict(view.names, record)).removesuffix(".")


def _ask_side(form: Form, view: Campaign, side: int) -> int:
    options = [Option(str(n), name, n) for n, name in enumerate(view.names)]
    return form.one(Question("side", "Side", "Whose log?", str(max(0, side)), preset=True), options)


def _force(form: Form, view: Campaign, side: int) -> Sheet:
    return sheets.log_of(view, _ask_side(form, view, side))


def _service_record(form: Form, view: Campaign, side: int) -> Sheet:
    if form.given("side"):
        side = _ask_side(form, view, side)
    platoons = sorted(view.platoons.items(), key=lambda entry: entry[0] != side)
    options = [
        Option(soldier.id, soldier.name, (index, soldier), f"{platoon.name}: {soldier.status}")
        for index, platoon in platoons
        for soldier in platoon.soldiers
    ]
    index, soldier = form.one(Question("soldier", "Soldier", "Whose record?", preset=True), options)
    team = next((t.name for t in view.platoons[index].teams if t.id == soldier.team), "Disbanded")
    head = {
        "Force": view.names[index],
        "Team": team,
        "Role": wording.role(soldier),
        "Troop Quality": f"D{soldier.quality}",
        "Morale": f"D{soldier.morale}",
        "Status": sheets.STATUSES[soldier.status],
        "Battles": str(soldier.battles),
    }
    rows = tuple(
        Row((f"Turn {e.turn}" if e.turn else "At the start", e.text)) for e in soldier.record
    )
    return Sheet(
        "Service Record",
        soldier.name,
        index,
        tuple(head.items()),
        columns=("When", "Record"),
        bands=(Band("", rows),),
    )


def _fallen(form: Form, view: Campaign, side: int) -> Sheet:
    bands = []
    for platoon in view.platoons.values():
        gone = (s for s in platoon.soldiers if s.status in (*LOST, "missing"))
        rows = tuple(
            Row(
                (s.name, wording.role(s), sheets.STATUSES[s.status], f"Turn {s.since}"),
                "lost" if s.status == "dead" else "warning",
            )
            for s in sorted(gone, key=lambda soldier: (soldier.status != "dead", soldier.since))
        )
        bands.append(Band(platoon.name, rows or (Row(("No one has been lost.",)),)))
    return Sheet(
        "Roll of the Fallen",
        view.name,
        columns=("Name", "Role", "Fate", "When"),
        bands=tuple(bands),
    )


def _history(form: Form, view: Campaign, side: int) -> Sheet:
    records = {record.turn: record for record in view.history}
    turns = sorted({*records, *(edit.turn for edit in view.amendments)} or {1}, reverse=True)
    options = [
        Option(str(n), f"Turn {n}", n, records[n].title if n in records else "") for n in turns
    ]
    latest = str(max(records, default=turns[0]))
    turn = form.one(Question("turn", "Turn", "Which turn?", latest, preset=True), options)
    edits = tuple(
        Row((f"{view.names[e.side]}: {e.text}",)) for e in view.amendments if e.turn == turn
    )
    bands = (Band("Edits", edits),) if edits else ()
    if turn not in records:
        return Sheet(f"Turn {turn}", view.name, head=(("Result", "Not fought yet"),), bands=bands)
    record = records[turn]
    where = "On a real table" if record.venue == "table" else "On Sitrep's board"
    head = (("Campaign", view.name), ("Fought", where), ("Result", _victor(view, record)))
    reckonings = tuple(_reckoning(view, record, index) for index in (0, 1))
    return Sheet(
        f"Turn {turn}", record.title, None, head, (), ("Item", "Points"), reckonings + bands
    )


def _reckoning(view: Campaign, record: TurnRecord, side: int) -> Band:
    own = record.sides[side]
    items = {why[0].upper() + why[1:]: points for why, points in own.items.items() if why}
    if own.prisoners:
        items[f"{counted(own.prisoners, 'prisoner')} lost"] = -PRISONER * own.prisoners
    rows = [Row((why, f"{points:+d}")) for why, points in items.items()]
    tone: Tone = "good" if record.winner == side else "plain"
    rows.append(Row(("Campaign Victory Points", f"{own.points:+d}"), tone))
    notes = (("Mission", BRIEFS[own.mission].title),) if own.mission else ()
    return Band(view.names[side], (*rows, *(Row((line,)) for line in own.aftermath)), notes)


def _orders(form: Form, view: Campaign, side: int) -> Sheet:
    bands = tuple(
        Band(heading, tuple(Row((plain(line),)) for line in lines))
        for heading, lines in tabletop.sheet(view, side).items()
    )
    return Sheet(f"Orders for Turn {view.turn}", view.names[side], side, bands=bands)
