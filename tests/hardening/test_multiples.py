"""Short files that say a great deal, by way of pools, `then`, tags, derived names and reactions."""

import pytest

from engine import FileFault
from engine.core import limits
from tests.support import adventure, faults, game, named

WAIT = '[scenes.start]\nchoices = [{ label = "Wait" }]\n'
STORYLET = '[scenes.s#]\nstorylet = { pool = "p", label = "L" }\nreturn = true\n'
SHOWN = '[vars]\nx = { start = 0, name = "X" }\n'
REACTION = '[triggers.t#]\non = "stat_changed"\n'
LONG = f'[derived]\na = "{"+".join("x" * 40)}"\nb = "a + a + a + a + a + a + a"\n'


def many(text, count):
    return "".join(text.replace("#", str(number)) for number in range(count))


MULTIPLES = {
    "draws": lambda n: WAIT + many(STORYLET + '[scenes.d#]\ndraw = "p"\ngoto = "start"\n', n),
    "offers": lambda n: WAIT + many(STORYLET + '[scenes.d#]\noffer = "p"\n', n),
    "then": lambda n: (
        f"[scenes.start]\nthen = {['start'] * n}\nchoices = [" + '{ label = "A" },' * n + "]"
    ),
    "tags": lambda n: (
        f"{WAIT}text = {{ tags = {[f't{x}' for x in range(n)]}, cycle = {['a'] * n} }}"
    ),
    "derived names": lambda n: f'{SHOWN}{LONG}{WAIT}text = "{"{b}" * n}"',
    "reactions": lambda n: WAIT + many('[vars.v#]\nstart = 0\nname = "V"\n' + REACTION, n),
}


@pytest.mark.parametrize("kind", MULTIPLES)
def test_what_is_multiplied_at_load_counts_in_full(kind, monkeypatch):
    monkeypatch.setattr(limits, "PARTS", 8_000)
    assert adventure(MULTIPLES[kind](10)).scenes
    assert "limit of 8,000 parts" in faults(MULTIPLES[kind](100))[-1].message


def test_offered_choices_and_a_vars_values_are_limited(monkeypatch):
    monkeypatch.setattr(limits, "CHOICES", 5)
    (offer,) = faults(f'{WAIT}offer = "p"\n{many(STORYLET, 5)}')
    assert offer.message == "with what it offers, the scene is over the limit of 5 choices"
    (values,) = faults(f'{WAIT}[vars]\nv = {{ start = "a", values = {list("abcdef")} }}')
    assert values.message == "a var is limited to 5 values"


@pytest.mark.parametrize(
    "body",
    [
        f'text = "{"{b}" * 20}"\n{LONG}',
        f'draw = "p"\n{LONG}' + many(STORYLET.replace("label", 'if = "b", label'), 20),
        'do = "x += 1"\n' + many(REACTION, 500),
    ],
    ids=["derived names", "a pool's conditions", "spent reactions"],
)
def test_work_that_shows_nothing_counts_towards_the_steps(body, monkeypatch):
    monkeypatch.setattr(limits, "STEPS", 1_000)
    with pytest.raises(FileFault, match="1,000 steps") as caught:
        game(f'{SHOWN}[scenes.start]\ngoto = "start"\n{body}')
    assert len(named(caught.value.events, "scene_entered")) < 25
