import pytest

from engine.authoring.editor.completion import suggestions
from tests.authoring.editor.desks import HOUSE, SCENES, opened

PLACES = {"hall", "cellar", "knock", "fight", "out"}


def offered(typed, before='[scenes."cellar"]', file=SCENES):
    """What could be put at the ¦, in lines that are typed in the middle of the file."""
    index, buffer = opened(HOUSE / file, before, typed.replace("¦", "") + "\n" + before)
    at = buffer.text.index(typed.replace("¦", "") + "\n" + before) + typed.index("¦")
    return {each.text for each in suggestions(index, buffer, at)}


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ('call = "¦', PLACES),
        ("call = ¦", {f'"{place}"' for place in PLACES}),
        ('failure = { goto = [{ if = "late", to = "ce¦', PLACES),
        ("[[scenes.¦", PLACES),
        ("if = \"late and has('¦", {"key", "tea"}),
        ('text = """\nÉté 🕯️ {knows(\\"¦', {"boots", "note"}),
        ('do = [\n  "hour += 1",\n  "heal(1, who=\'¦', {"ada", "bo", "all"}),
        ('do = "say(\'{table(\\"¦', {"smells"}),
        ("do = \"wound(1, '¦')\"", {"rat"}),
        ("do = \"mark('¦')\"", {"scar"}),
        ("do = \"mood = '¦", {"calm", "grim"}),
        ("if = \"host == '¦'\"", {"vicar", "nurse"}),
        ("guess = { ¦", {"host"}),
        ('guess.host = "¦"', {"vicar", "nurse"}),
        ('draw = "¦"', {"noises"}),
        ("if = \"chosen('cellar.¦", {"leave", "sniff", "knock"}),
        ("once = ¦", {"true", "false"}),
        ('[scenes.new]\nending = "¦"', {"victory", "survival", "defeat"}),
        ("[triggers.t]\non = 'item_lost'\nif = 'event.¦'", {"who", "item", "name", "count"}),
        ("[triggers.t]\non = 'item_lost'\nif = \"event.item == '¦\"", {"key", "tea"}),
        ('text = "The ¦ hall"', set()),
        ("# has('¦", set()),
    ],
)
def test_exactly_what_can_stand_there_is_offered(typed, words):
    assert offered(typed) == words


@pytest.mark.parametrize(
    ("typed", "some", "not_these"),
    [
        ('if = "hour > 1 and ¦', {"smell", "late", "host", "madness", "has", "true"}, {"give"}),
        ('text = "It is {ho¦ now."', {"hour", "größe"}, {"give"}),
        ('if = "has(¦)"', {"'key'", "'tea'", "smell"}, {"'hall'"}),
        ("if = 'has(¦)'", {'"key"', '"tea"'}, {"'key'"}),
        ('do = "¦"', {"give", "discard", "hour"}, {"has", "late", "stress"}),
        ('[triggers.t]\non = "¦"', {"item_gained", "cards_drawn"}, {"hall"}),
        ("if = \"chosen('¦", {"hall.go-down", "monsters.rat.leap.duck"}, {"hall"}),
        ("¦", {"stakes", "once"}, {"label", "title"}),
        ('check = { skill = "¦', {"search", "athletics"}, {"key"}),
        ("check = { ¦ }", {"skill", "who"}, {"attribute"}),
    ],
)
def test_the_words_are_those_of_the_place_and_the_rules(typed, some, not_these):
    words = offered(typed)
    assert some <= words and not not_these & words


def test_a_route_is_offered_what_the_game_offers_there():
    index, file = opened(HOUSE / "adventure.toml", '"knock", "yes"', '"", "yes"')
    found = suggestions(index, file, file.text.index('", "yes", "leave'))
    assert {each.text for each in found} == {"leave", "sniff", "knock", "use tea"}


@pytest.mark.parametrize("slip", ['x = """', "x = [", "x = {", "x = [{ a = '", "[scenes.", "= ="])
def test_what_is_defined_below_a_mistake_is_still_known(slip):
    assert offered(f'call = "¦"\n{slip}') == PLACES
