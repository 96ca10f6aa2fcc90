"""What the tests of both wound modules need: a character and a monster for each system."""

from tests.support import doing, game

KNIGHT = """
class = "knight"
strength = 2
dexterity = 3
constitution = 4
intelligence = 2
perception = 2
willpower = 4
skills = ["melee", "aide"]
resolve = 12
"""
CHARACTER = {"horrorcraft": "", "resolve": KNIGHT}
MONSTER = {
    "horrorcraft": "health = 50\nattack = 2",
    "resolve": 'hp = 50\nac = 10\ndamage = "1d6"',
}
SYSTEMS = list(CHARACTER)


def hurting(module, *statements, system="horrorcraft", ada="", bob=None, more="", **keys):
    """A game that opens with the statements. Bob is in the party if he has keys, even none."""
    if bob is not None:
        more += f'\n[characters.bob]\nname = "Bob"\n{CHARACTER[system]}\n{bob}'
        keys["party"] = '["ada", "bob"]'
    ada = f"{CHARACTER[system]}\n{ada}"
    return doing(*statements, rules=[system, module], ada=ada, more=more, **keys)


def fighting(module, dice, system="horrorcraft", ada="", monster="", more="", **keys):
    """Ada faces a thing. She can `stand`, which rolls nothing, or `finish` it."""
    body = f"""
{more}
[monsters.thing]
name = "The thing"
{MONSTER[system]}
{monster}
[scenes.start.encounter]
monsters = ["thing"]
victory.goto = "end"
fled.goto = "end"
choices = [{{ label = "Stand" }}, {{ label = "Finish", do = ["wound(50)"] }}]
[scenes.end]
ending = "victory"
"""
    return game(body, dice, rules=[system, module], ada=f"{CHARACTER[system]}\n{ada}", **keys)


def told(game):
    return [event["text"] for event in game.events]


def sheet(game):
    from engine.controller.commands import views

    return dict(views.sheet(game)[0]["rows"])
