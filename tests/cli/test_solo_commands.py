"""`roll`, `table` and `import`."""

from pathlib import Path

import pytest

from engine.cli.main import main


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*words):
        try:
            status = main(words)
        except SystemExit as stop:
            status = stop.code
        out, err = capsys.readouterr()
        return status, out.splitlines(), err

    return run


def test_each_roll_is_a_line_that_ends_with_its_total_and_a_seed_repeats_it(run):
    call = ("roll", "2D6", "+", "1", "--times", "300", "--seed", "1")
    _, lines, _ = run(*call)
    assert len(lines) == 300
    assert {int(line.split()[-1]) for line in lines} == set(range(3, 14))
    assert run(*call)[1] == lines != run(*call[:-1], "2")[1]


@pytest.mark.parametrize("call", [["1d1!"], ["6d0"], ["1000000000d6"], ["d6", "--times", "0"]])
def test_bad_dice_are_a_wrong_call(run, call):
    status, lines, err = run("roll", *call)
    assert (status, lines) == (2, [])
    assert f"'{call[-1]}'" in err


def test_a_table_with_a_gap_warns_and_rolls(run):
    Path("omens.csv").write_text("d6,Omen\n1-2,Rats\n")
    warning = "omens.csv:2:1: warning: in 'omens': there is a gap: no row covers 3-6\n"
    assert run("table", "omens.csv", "--times", "2") == (0, ["Rats", "Rats"], warning)
    assert run("table", "omens.csv", "--list")[1] == ["omens"]
    assert run("table", "omens.csv", "people")[0] == 2


@pytest.mark.parametrize(("file", "cause"), [("a.csv", "no such file"), ("a.xlsx", "as CSV")])
def test_a_file_that_cannot_be_read_is_a_fault(run, file, cause):
    status, _, err = run("table", file)
    assert (status, err.partition(":")[0], cause in err) == (1, file, True)


def test_a_story_of_plain_links_imports_and_passes_check(run):
    Path("a.twee").write_text(":: Start\nIt is {cold}. [[Home]]\n:: Home\nWarm.")
    said = ["Converted 2 passages, and 1 of 1 links and pieces of code.", "Wrote a.toml."]
    assert run("import", "a.twee", "-o", "a.toml") == (0, said, "")
    assert run("check", "a.toml", "--json")[:2] == (0, ['{"problems": []}'])


def test_a_folder_is_one_story_and_check_warns_of_what_was_not_converted(run):
    Path("tale/more/.old").mkdir(parents=True)
    assert "has no .twee" in run("import", "tale", "-o", "a.toml")[2]
    Path("tale/a.twee").write_text(":: Start\n(if: true)[[[Home]]]")
    Path("tale/more/b.TW").write_text(":: Home\nWarm.(save-game: 1)")
    Path("tale/more/.old/b.twee").write_text(":: Home\nCold.")
    status, _, err = run("import", "tale", "-o", "a.toml")
    assert (status, err.count("warning"), "b.TW:2:1" in err) == (0, 1, True)
    line = next(n for n, x in enumerate(Path("a.toml").read_text().split("\n"), 1) if "todo" in x)
    assert f"a.toml:{line}:1: warning: to do: (save-game: 1)" in run("check", "a.toml")[2]


def test_import_replaces_a_file_only_when_asked_and_never_the_story(run):
    Path("a.twee").write_text(":: Start\nHello.")
    Path("a.toml").write_text("mine")
    assert run("import", "a.twee", "-o", "a.toml")[0] == 1
    assert Path("a.toml").read_text() == "mine"
    assert run("import", "a.twee", "-o", "a.twee", "--overwrite")[0] == 2
    assert run("import", "a.twee", "-o", "a.toml", "--overwrite")[0] == 0
    assert "Hello." in Path("a.toml").read_text()
