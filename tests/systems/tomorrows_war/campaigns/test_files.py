"""Exporting a campaign, and importing it or a roster."""

import csv
import io
import json
from contextlib import suppress
from typing import get_args

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from campaign import names
from campaign.referee.terms import Terms
from campaign.refusal import Refused
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.campaigns import raising, soundness
from campaign.systems.tomorrows_war.campaigns.files import (
    LARGEST_FILE,
    archive,
    export,
    is_archive,
    read_roster,
    restore,
)
from campaign.systems.tomorrows_war.campaigns.roster import (
    LOST,
    Die,
    Entry,
    Platoon,
    Role,
    Status,
    Team,
)
from campaign.systems.tomorrows_war.campaigns.state import (
    LONGEST,
    Amendment,
    Operation,
    Orders,
    Reckoning,
    Rewind,
    TurnRecord,
)
from campaign.systems.tomorrows_war.result import Loss, Result, Tally
from campaign.text import tidy

LINE = "Pvt Okonkwo, accompanied, is seriously injured, and goes to the Replacement Pool (2D8: 5)."


def veteran(turns=2, kind="regular"):
    """A campaign in which every turn is bloody, and whose last turn can be corrected."""
    campaign = raising.new_campaign(Terms(kind=kind, name="Guerre d’été"))
    for turn in range(1, turns + 1):
        for platoon in campaign.platoons.values():
            for soldier in (soldier for soldier in platoon.soldiers if not soldier.replaced):
                soldier.battles += 1
                soldier.record.append(Entry(turn=turn, text=f"Fought at Battle {turn}."))
            for team in platoon.teams[1:]:
                fallen = platoon.members(team)[-1]
                fallen.status, fallen.since, fallen.replaced = "dead", turn, True
                raising.enrol(platoon, team, f"Pvt {team.name} {turn}", "rifleman", turn)
        tally = Tally(losses=(Loss(soldier="a9", name="Pvt Okonkwo", fate="dead"),) * 12)
        sides = [
            Reckoning(mission="block", items={"Mission": n}, prisoners=1, aftermath=(LINE,) * 30)
            for n in (15, 2)
        ]
        record = TurnRecord(
            turn=turn,
            title="=Ridge",
            venue="table",
            result=Result(sides=(tally, tally)),
            winner=0,
            margin="decisive",
            sides=sides,
            rolls={f"fate-a{n}-2d8": 7 for n in range(60)},
        )
        campaign.history.append(record)
        campaign.add_points(0, 10)
        campaign.add_points(1, -3)
    campaign.forces[0].teams[1].developments = ["firepower-1", "get-some"]
    campaign.forces[0].teams[1].fatigue = ["fatigued", "fatigued"]
    campaign.rewind = Rewind(
        forces=campaign.model_copy(deep=True).forces,
        operation=Operation(venue="table", orders=(Orders(teams=["a5"]), Orders())),
        answers={"achieved": "yes"},
    )
    return campaign


def table(file):
    return list(csv.DictReader(io.StringIO(file.decode("utf-8-sig"))))


def edited(path, value):
    """Return an exported campaign with one value changed, at a path such as `campaign/name`."""
    data = inner = json.loads(export(veteran())["campaign.json"])
    *keys, last = (int(key) if key.isdecimal() else key for key in path.split("/"))
    for key in keys:
        inner = inner[key]
    inner[last] = value
    return json.dumps(data).encode()


def imported(text, campaign=None):
    """Import a roster, checking what must hold of every import."""
    campaign = (campaign or raising.new_campaign(Terms())).model_copy(deep=True)
    platoon, untouched = campaign.forces[0], campaign.forces[0].model_copy(deep=True)
    try:
        new, told = read_roster(text if isinstance(text, bytes) else text.encode(), platoon, 3)
    finally:
        assert platoon == untouched
    campaign.forces = (new, campaign.forces[1])
    assert not list(soundness.faults(campaign))
    assert Platoon.model_validate_json(new.model_dump_json()) == new
    assert Amendment(turn=3, side=0, text=told).text == told
    return new, told


def layout(platoon):
    return {team.name: [s.name for s in platoon.members(team)] for team in platoon.teams}


def named(platoon, name):
    [soldier] = (soldier for soldier in platoon.soldiers if soldier.name == name)
    return soldier


class TestExport:
    def test_each_platoon_has_a_roster(self):
        usual = {"campaign.json", "roster.csv", "history.csv"}
        assert set(export(veteran(kind="insurgency"))) == usual
        assert set(export(veteran())) == usual | {"roster-2.csv"}

    def test_the_turn_in_progress_stays_secret(self):
        campaign = veteran()
        campaign.operation = Operation(venue="board", orders=(Orders(mission="snatch"), Orders()))
        assert not any(b"snatch" in file for file in export(campaign).values())

    def test_the_roster_has_the_living_and_the_fallen(self):
        campaign = veteran()
        soldier = campaign.forces[0].soldier("a6")
        soldier.name, soldier.rating = "=1+1", -1
        rows = table(export(campaign)["roster.csv"])
        assert len(rows) == 30 + 12
        assert list(rows[3].values()) == [
            *("'=1+1", "Alpha", "1st Squad", "squad leader", "rifle", "D8", "D10", "-1", "fit"),
            *("", "2", "", "Firepower 1, Get Some", "Fatigued, Fatigued"),
        ]
        assert (rows[-1]["Status"], rows[-1]["Replaced"]) == ("dead", "yes")

    def test_the_history_adds_up_to_the_score(self):
        campaign = veteran()
        campaign.amendments.append(Amendment(turn=3, side=1, text="A forfeit.", points=-4))
        rows = table(export(campaign)["history.csv"])
        assert [
            (r["Turn"], r["Outcome"], r["Campaign Victory Points"], r["Score"]) for r in rows
        ] == [
            *[("1", "won", "10", "10"), ("1", "lost", "-3", "-3")],
            *[("2", "won", "10", "20"), ("2", "lost", "-3", "-10")],
        ]
        assert rows[0]["Battle"] == "'=Ridge"


class TestRestore:
    @pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
    def test_a_file_that_was_saved_again_imports_whole(self, encoding):
        files = export(campaign := veteran())
        file = files.pop("campaign.json").decode().replace("\n", "\r\n").encode(encoding)
        assert restore(file) == campaign
        assert is_archive(file)
        assert not any(map(is_archive, files.values()))

    def test_it_is_ready_for_its_next_turn(self):
        campaign = veteran()
        campaign.over, campaign.operation = True, campaign.rewind.operation
        assert restore(export(campaign)["campaign.json"]) == veteran()

    def test_the_longest_campaign_fits_even_as_utf_16(self):
        file = export(campaign := veteran(LONGEST))["campaign.json"].decode().encode("utf-16")
        assert len(file) < LARGEST_FILE
        assert restore(file) == campaign

    def test_an_older_format_is_upgraded_before_it_is_checked(self, monkeypatch):
        def upgrade(data):
            data["campaign"]["setting"] = data.pop("where")
            return data

        file = edited("where", "Mars")
        monkeypatch.setattr(archive, "FORMAT", 2)
        monkeypatch.setattr(archive, "UPGRADES", {1: upgrade})
        assert restore(file).setting == "Mars"

    def test_no_control_character_gets_in(self):
        file = edited("campaign/rewind/answers", {"a\x02": "b\x1b\u202e\ud800"})
        assert restore(file).rewind.answers == {"a": "b"}

    @pytest.mark.parametrize(
        ("path", "value", "told"),
        [
            ("sitrep", "scenario", "not a Sitrep campaign"),
            ("format", 2, "newer Sitrep"),
            ("format", True, "“format” is missing or damaged"),
            ("system", "chess", "“chess”, not tomorrows-war"),
            ("remarks", "", "“remarks” is not a key here"),
            ("campaign/forces/0/teams/1/colour", 1, "teams › “Alpha”: “colour” is not a key"),
            ("campaign/forces/0/teams/1/squad", "x" * 40, "“Alpha” › squad: .* too long"),
            ("campaign/forces/0/quality", 7, "quality: “7” is not a choice here. Use 6, 8, 10"),
            ("campaign/forces/0/quality", "8", "quality: “8” is text, .* without quotes"),
            ("campaign/forces/0/assets/tank", -1, "assets › tank: “-1” is out of range"),
            ("campaign/forces/0/assets/Big Gun", 1, "“Big Gun” is not an id"),
            ("campaign/forces/1/kind", "navy", "“Red Platoon”: Its kind is missing or unknown"),
            ("campaign/forces", [], "forces: The list has too few"),
            ("campaign/name", "!", "name: It has no letter or digit"),
            ("campaign/length", float("nan"), "length: “NaN” is not a whole number"),
            ("campaign/score/0", 21, "has 21 points, but has earned 20"),
            ("campaign/forces/0/issued", 999_999, "issued over"),
            ("campaign/history/1/rolls/replace-a9-1d6", 7, "turn 2, .* cannot come to 7"),
            ("campaign/rewind/forces/0/teams/0/fatigue", ["gout"], "rewind: gout is not a known"),
            ("campaign/rewind/operation/orders/0/teams", ["a999"], "rewind: .* name a999"),
            ("campaign/rewind/operation/orders/0/attached", ["a6"], "not in its headquarters"),
            ("campaign/rewind/operation/orders/0/spent", 5, "rewind: .* more Momentum"),
        ],
    )
    def test_a_wrong_value_is_refused_with_its_place(self, path, value, told):
        with pytest.raises(Refused, match=told):
            restore(edited(path, value))

    @pytest.mark.parametrize(
        ("file", "told"),
        [
            (b'{"sitrep": "campaign",\n "format" 1}', "line 2"),
            (b'// Ours\n{"sitrep": "campaign"}', "line 1"),
            (b'{"sitrep": "campaign", ', "stops short"),
            (b'{"format": 1, "format": 2}', "given twice"),
            (b'[{"name": "Kerr"}]', "not a Sitrep campaign"),
            pytest.param(b"[" * 100_000, "too many brackets", id="deep"),
            pytest.param(b'{"a": ' + b"1" * 5000 + b"}", "far too long", id="number"),
            pytest.param(b'{"a": [' + b"1," * 600_000 + b"1]}", "500,000 values", id="many"),
            pytest.param(b"{" + b" " * LARGEST_FILE, "over 10 MB", id="large"),
        ],
    )
    def test_a_damaged_file_is_refused_as_json(self, file, told):
        assert is_archive(file)
        with pytest.raises(Refused, match=told):
            restore(file)


AWKWARD = ["=1+1", "'=1+1", "-5", "O'Brien; Jr", "#NAME?", "N/A", "none", "rifle", "Total", '="a"']
texts = st.sampled_from(AWKWARD) | st.text(max_size=12).map(tidy).filter(names.fold)
labels = st.just("") | texts
dice = st.sampled_from(get_args(Die))


@st.composite
def campaigns(draw):
    campaign = raising.new_campaign(Terms(kind="insurgency"))
    platoon = campaign.forces[0]
    platoon.teams, platoon.soldiers = [], []
    for name in draw(st.lists(texts, min_size=1, max_size=4, unique_by=names.fold)):
        team = Team(
            id=platoon.new_id(),
            name=name,
            squad=draw(labels),
            player=draw(labels),
            headquarters=draw(st.booleans()),
            developments=draw(st.lists(st.sampled_from(list(marks.DEVELOPMENTS)), unique=True)),
            fatigue=draw(st.lists(st.sampled_from(list(marks.FATIGUE)), max_size=3)),
        )
        platoon.teams.append(team)
        for name in draw(st.lists(texts, max_size=4)):
            soldier = raising.enrol(platoon, team, name, draw(st.sampled_from(get_args(Role))), 0)
            soldier.weapon, soldier.quality, soldier.morale = draw(st.tuples(labels, dice, dice))
            soldier.rating, soldier.battles = draw(st.tuples(st.integers(-3, 3), st.integers(0, 9)))
            soldier.status = draw(st.sampled_from(get_args(Status)))
            soldier.replaced = soldier.status in LOST and draw(st.booleans())
            if soldier.replaced and draw(st.booleans()):
                soldier.team = platoon.new_id()  # His team has been disbanded.
    platoon.soldiers = draw(st.permutations(platoon.soldiers))
    return campaign


@seed(1)
@settings(max_examples=150, deadline=None, database=None)
@given(campaigns())
def test_what_is_exported_imports_unchanged(campaign):
    files = export(campaign)
    assert restore(files["campaign.json"]) == campaign
    unchanged = (campaign.forces[0], "Imported a roster: nothing changed.")
    assert imported(files["roster.csv"], campaign) == unchanged


class TestRoster:
    def test_names_and_teams_are_enough(self):
        platoon, told = imported("name,team\nAda,Red\nBo,Blue\nCy,red")
        assert layout(platoon) == {"Red": ["Ada", "Cy"], "Blue": ["Bo"]}
        assert {(s.role, s.quality, s.morale) for s in platoon.soldiers} == {("rifleman", 8, 10)}
        assert told == (
            "Imported a roster: 3 soldiers joined, 30 soldiers left, "
            "2 teams formed and 7 teams disbanded."
        )

    def test_a_sheet_as_someone_keeps_it(self):
        sheet = (
            "2nd Platoon, B Company\r\nUnit:;Rangers\r\n;;\r\n"
            ";SQUAD; Fire Team ;Soldier;Rank;tq;Morale (die);Notes;;\r\n"
            ";;HQ;Müller;Lt;d10;10.0;Tall;;\r\n;;;Peña;Corpsman;;;;;\r\n;;;;;;\r\n"
            ";1st;Red;Ada;FTL;8;D12\r\n;;;Bo;Gunner;6,0;-\r\n;;Blue;Cy;GRENADIER\r\n"
            ";2nd;Gold;Di\r\n;;Total;6\r\n"
        )
        platoon, told = imported(sheet.encode("cp1252"))
        assert [(t.name, t.squad, t.headquarters) for t in platoon.teams] == [
            *[("HQ", "", True), ("Red", "1st", False)],
            *[("Blue", "1st", False), ("Gold", "2nd", False)],
        ]
        assert [(s.name, s.role, s.weapon, s.quality, s.morale) for s in platoon.soldiers] == [
            ("Müller", "platoon leader", "", 10, 10),
            ("Peña", "medic", "", 8, 10),
            ("Ada", "team leader", "", 8, 12),
            ("Bo", "rifleman", "SAW", 6, 10),
            ("Cy", "rifleman", "grenade launcher", 8, 10),
            ("Di", "rifleman", "", 8, 10),
        ]
        assert told.endswith("; ignored column “Notes” and row 12.")

    def test_a_team_may_have_a_row_to_itself(self):
        platoon, _ = imported("Team,Name\nRed\n,Ada\n,Bo\nBlue\n,Cy")
        assert layout(platoon) == {"Red": ["Ada", "Bo"], "Blue": ["Cy"]}

    def test_rank_gives_way_to_role(self):
        platoon, told = imported("Rank,Name,Role,Squad\nSgt,Ada,rifleman,Red")
        assert (platoon.soldiers[0].role, platoon.teams[0].name) == ("rifleman", "Red")
        assert "ignored column “Rank”" in told

    def test_a_team_of_staff_is_a_headquarters(self):
        platoon, _ = imported("Name,Team,Role\nA,Six,officer\nB,Six,medic\nC,Red,medic\nD,Red,")
        assert [team.headquarters for team in platoon.teams] == [True, False]

    def test_a_weapon_that_the_armoury_lacks_is_mentioned(self):
        platoon, told = imported("Name,Team,Weapon\nA,Red,gpmg\nB,Red,Carbine\nC,Red,M4")
        assert [soldier.weapon for soldier in platoon.soldiers] == ["GPMG", "", "M4"]
        assert "counted “M4” as Light support" in told

    def test_those_who_match_keep_what_they_had(self):
        campaign = veteran()
        before = campaign.forces[0]
        gunner, alpha = before.soldier("a8"), before.team("a5")
        sheet = f"Name,Team,TQ,Battles,Fatigue\n{gunner.name.upper()},alpha,D12,0,none"
        platoon, told = imported(sheet, campaign)
        assert platoon.teams == [alpha]
        assert platoon.members(alpha) == [gunner.model_copy(update={"quality": 12})]
        assert "changes to Battles and changes to Fatigue" in told

    def test_the_roll_of_the_fallen_is_never_lost(self):
        campaign = veteran()
        campaign.forces[0].soldier("a6").status = "captured"
        platoon, _ = imported("Name,Team\nAda,Red", campaign)
        fallen = [soldier for soldier in campaign.forces[0].soldiers if soldier.replaced]
        assert [platoon.soldier(soldier.id) for soldier in fallen] == fallen
        assert [platoon.soldier(one).status for one in ("a6", "a7")] == ["captured", "discharged"]

    def test_the_dead_come_back_only_by_a_status(self):
        sheet = "Name,Team,Status,Replaced\nAda,Alpha,,\nPvt Alpha 1,Alpha,{},yes"
        platoon, told = imported(sheet.format(""), veteran())
        assert (layout(platoon), named(platoon, "Pvt Alpha 1").status) == (
            {"Alpha": ["Ada"]},
            "dead",
        )
        assert "did not bring back Pvt Alpha 1" in told
        platoon, told = imported(sheet.format("Fit"), veteran())
        assert layout(platoon) == {"Alpha": ["Pvt Alpha 1", "Ada"]}
        assert "brought back Pvt Alpha 1" in told

    def test_the_fallen_do_not_keep_a_team_in_being(self):
        platoon, _ = imported("Name,Team\nAda,Red\nPvt Alpha 1,Alpha", veteran())
        assert layout(platoon) == {"Red": ["Ada"]}

    def test_a_roster_moves_to_another_campaign(self):
        source = veteran()
        source.forces[1].teams[1].developments = ["hard"]
        platoon, _ = imported(export(source)["roster-2.csv"])
        assert layout(platoon) == layout(source.forces[1])
        assert platoon.teams[1].developments == ["hard"]
        assert sum(soldier.replaced for soldier in platoon.soldiers) == 12

    def test_the_sentence_fits_the_log(self):
        headings = ",".join(f"A very long heading number {n}" for n in range(150))
        rows = (f"Soldier {n},Team {n % 12},Weapon with a long name {n}" for n in range(144))
        assert len(imported("\n".join([f"Name,Team,Weapon,{headings}", *rows]))[1]) <= 500

    @pytest.mark.parametrize(
        ("sheet", "told"),
        [
            ("Title\n\nName,Team\nAda,Red\n\nADA,Blue", "Row 6: “ADA” is in row 4 as well"),
            ("Name,Team,Role\nAda,Red,medik", "Row 2, Role: “medik” .* Did you mean medic"),
            ("Name,Team,Status\nAda,Red,wounded", "Row 2, Status: “wounded”"),
            ("Name,Team,TQ\nAda,Red,d7", "Row 2, Troop Quality: “d7” is not a die"),
            ("Name,Team,Leadership\nAda,Red,4", "Row 2, Leadership: .* -3 to 3"),
            ("Name,Soldier,Team\nA,B,Red", r"Row 1: “Name” \(column A\) and “Soldier” \(column B"),
            ("Name,Role\nAda,medic", "Row 1: There is no Team heading"),
            ("Ada,Red\nBo,Red", "Row 1: There is no Name or Team heading"),
            ("Name,Team", "Row 1: No one is listed"),
            ("Name,Team,Squad\nA,Red,1st\nB,Red,2nd", "Row 3, Squad: .* but “1st” in row 2"),
            ("Name,Team\nAda,\nBo,Red", "Row 2: “Ada” has no team"),
            ("Name,Team\nAda,Red\nBo,Red\nCy,", "Row 4: “Cy” has no team"),
            ("Name,Team,Role\nAda,Red,\n,Red,medic", "Row 3: The soldier has no name"),
            ("Name,Team\nKerr, Jr,Red", "Row 2: “Red” lies beyond the last heading"),
            ("Name,Team\n#NAME?,Red", "Row 2, Name: .* a spreadsheet's error"),
            ("Name,Team\nAda,???", "Row 2, Team: .* no letter or digit"),
            ("Name,Team\n" + "a" * 33 + ",Red", "Row 2, Name: .* too long"),
            ("Name,Team,Replaced\nAda,Red,yes", "Row 2: “Ada” is replaced, but"),
            ("Name,Team\nAda,Platoon HQ", "Row 2: .* without a fireteam"),
            ("Name,Team" + "".join(f"\nS{n},T{n}" for n in range(13)), "Row 14: .* too many"),
            ("Name,Team" + "".join(f"\nS{n},Red" for n in range(13)), "Row 14: .* 13 places"),
            (b"PK\x03\x04\x14\0", "workbook"),
        ],
    )
    def test_what_is_ambiguous_or_wrong_is_refused_by_its_row(self, sheet, told):
        with pytest.raises(Refused, match=told):
            imported(sheet)

    def test_several_problems_are_told_at_once(self):
        with pytest.raises(Refused) as refused:
            imported("Name,Team,Role,TQ\nA,Red,cook,8\nB,Red,,9\nA,Red,,")
        assert [line.partition(":")[0] for line in str(refused.value).splitlines()] == [
            "The roster cannot be imported. Row 2, Role",
            "Row 3, Troop Quality",
            "Row 4",
        ]

    @seed(1)
    @settings(max_examples=200, deadline=None, database=None)
    @given(
        st.lists(
            st.tuples(
                st.sampled_from(["", "Ada", "Bo", "Cy", "Pvt Alpha 1", "pvt alpha 2", "Total"]),
                st.sampled_from(["", "Alpha", "Red", "HQ", "-"]),
                st.sampled_from(["", "", "fit", "KIA", "missing"]),
                st.sampled_from(["", "", "yes", "no"]),
                st.sampled_from(["", "", "1st", "none"]),
            ),
            max_size=4,
        )
    )
    def test_any_roster_is_refused_or_leaves_a_sound_platoon(self, rows):
        sheet = "\n".join(["Name,Team,Status,Replaced,Squad", *map(",".join, rows)])
        with suppress(Refused):
            imported(sheet, veteran(kind="insurgency"))
