"""The quick game in the terminal."""

from tests.command_line import sitrep


def test_one_force_is_typed_and_the_other_is_read_from_a_file(tmp_path):
    (tmp_path / "my force.txt").write_bytes("Régiment\r\n3 × Riflemen\r\n".encode("cp1252"))
    typed = "D10/D10; Aces; 2 x Riflemen\nok\nfile my force.txt\nok\n"

    done = sitrep(tmp_path, "play", "skirmish:badlands:24:3", "--both", typed=typed)

    assert "theme badlands, size 24, seed 3" in done.stdout
    assert "Aces: 2 figures, D10/D10." in done.stdout
    assert "Régiment: 3 figures, D8/D8." in done.stdout
    assert "Deploy in the shaded zone" in done.stdout
