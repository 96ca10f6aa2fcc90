import os
import shlex
import shutil

import pytest

from tests.support import horrorcraft, source
from tests.ui.pseudo import needs_pty


@pytest.mark.parametrize("encoding", ["cp1252", "cp437", "ascii"])
def test_pipes_are_utf_8_whatever_the_locale(tmp_path, encoding):
    path = tmp_path / "a.toml"
    path.write_text(source('[scenes.start]\nchoices = [{ label = "扉", goto = "扉" }]'), "utf-8")
    env = {"PYTHONIOENCODING": encoding}
    assert "no scene '扉'" in horrorcraft("play", path, env=env).stderr
    with path.open("a", encoding="utf-8") as file:
        file.write('\n[scenes."扉"]\ntext = "開いた"\nending = "victory"')
    assert "開いた" in horrorcraft("play", path, "--no-save", answers=["扉"], env=env).stdout


@needs_pty
@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
def test_bash_completes_paths_with_spaces(tmp_path):
    pexpect = pytest.importorskip("pexpect")
    (tmp_path / "my tales").mkdir()
    (tmp_path / "my tales" / "dark one.toml").touch()
    script = tmp_path / "script"
    script.write_text(horrorcraft("completion", "bash").stdout)
    env = {**os.environ, "TERM": "dumb", "HISTFILE": ""}
    bash = pexpect.spawn("bash", ["--norc"], cwd=tmp_path, env=env, encoding="utf-8")
    bash.sendline(f'. {shlex.quote(str(script))}; horrorcraft() {{ printf "<%s>" "$@" $#; }}')
    for typed in ("play my\t\t", 'check "my t\t\t', "resume my\\ t\t\t"):
        bash.sendline(f"horrorcraft {typed}")
        bash.expect_exact(f"<{typed.split()[0]}><my tales/dark one.toml><2>")
    bash.close(force=True)


@pytest.mark.parametrize(
    ("scenes", "title", "warning"),
    [(20, "A", ""), (300, "A" * 190, "50,000 characters"), (501, "A", "500 arrows")],
    ids=["small", "long", "many"],
)
def test_map_warns_of_what_mermaid_would_refuse(tmp_path, scenes, title, warning):
    chain = "".join(f'[scenes.s{n}]\ntitle = "{title}"\ngoto = "s{n + 1}"\n' for n in range(scenes))
    path = tmp_path / "a.toml"
    path.write_text(
        source(f'[scenes.start]\ngoto = "s0"\n{chain}[scenes.s{scenes}]\nending = "defeat"')
    )
    done = horrorcraft("map", path)
    assert (done.returncode, done.stdout[:9]) == (0, "flowchart")
    assert warning in done.stderr if warning else not done.stderr
    assert horrorcraft("map", path, "--format", "dot").stderr == ""
