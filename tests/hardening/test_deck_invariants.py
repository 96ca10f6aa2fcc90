from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from engine.rules.injury_deck.piles import piles
from engine.rules.injury_deck.sheet import body_of
from tests.rules.wounds import SYSTEMS, hurting

HUMAN = Counter({"body/lucky": 6, "body/leg": 3, "body/arm": 3, "body/hit": 8})
SHIELD = Counter({"item:shield/lucky": 4})
STATEMENTS = st.sampled_from(
    [
        *(f"injure({n}, resist=false, draw={draw})" for n in (1, 3) for draw in (0, 7, 30)),
        *("heal(1)", "discard('leg')", "discard('lucky')", "give('shield')", "lose('shield')"),
    ]
)


def test_repeated_decks_are_multiplied_not_listed():
    parts = f'[decks.many]\nname = "Many"\nparts = {["human"] * 2_000}'
    played = hurting("injury-deck", ada=f"decks = {['many'] * 2_000}", more=parts)
    assert piles(played.play, played.play.actor)[0]["body/hit"] == 8 * 2_000 * 2_000


@given(st.lists(STATEMENTS, min_size=6, max_size=16), st.sampled_from(SYSTEMS), st.randoms())
def test_every_card_is_in_just_one_place(statements, system, chance):
    shield = '[items.shield]\nname = "Shield"\ncards = { lucky = 4 }'
    seed = chance.randrange(1_000)
    played = hurting("injury-deck", *statements, system=system, more=shield, seed=seed)
    while True:
        member = played.play.actor
        body, (deck, discards) = body_of(member), piles(played.play, member)
        held = Counter([*body.hand, *(kept.slot for kept in body.kept if kept.slot)])
        assert deck + discards + held == HUMAN + (SHIELD if "shield" in member.items else Counter())
        assert discards == Counter(body.discards)
        assert 0 <= body.hp <= body.most
        assert (body.hp == 0) == bool(member.fate)
        if played.ending or played.asked.options[0].id == "wait":
            break
        played.give(chance.choice(played.asked.options).id)
