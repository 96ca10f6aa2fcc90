import pytest

from tests.support import doing, faults, game, named, story, value

VARS = '[vars]\nn = 7\nflag = true\nword = "fog"\n[items.key]\nname = "Key"'


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("1 + 2 * 3 - 4", 3),
        ("-n // 2", -4),
        ("n % 4", 3),
        ("1 < n <= 7", True),
        ("word == 'fog' and not flag", False),
        ("n > 9 or flag", True),
        ("0 or n", True),
        ("'a' if flag else 'b'", "a"),
        ("min(n, 3, 5) + max(1, 2)", 5),
        ("false and 1 // 0 == 1", False),
        ("name", "Ada"),
        ("  n\n + 1", 8),
    ],
)
def test_expressions(expression, expected):
    result = value(doing(more=VARS), expression)
    assert (result, type(result)) == (expected, type(expected))


def test_statements():
    played = doing(
        "n += 3",
        "n -= 1",
        "flag = n > 100",
        "word = name",
        "n = n * roll('2d6+1')",
        more=VARS,
        dice="1 2",
    )
    assert played.play.state.vars == {"n": 36, "flag": False, "word": "Ada"}


def test_guarded_statements():
    script = 'do = [{ if = "flag", do = ["n = 1", { if = "n == 2", do = "n = 3" }] }]'
    played = game(f'{VARS}\n[scenes.start]\n{script}\nending = "victory"')
    assert played.play.state.vars["n"] == 1


def test_a_var_hides_a_name_of_the_same_spelling_but_not_a_function():
    played = doing(
        "round += 1", "count = count('key') + 5", more=VARS.replace("n = 7", "round = 4\ncount = 0")
    )
    assert (value(played, "round"), value(played, "count")) == (5, 5)


@pytest.mark.parametrize(
    ("condition", "message"),
    [
        ("n = 1", "write '==' to compare"),
        ("flag && flag", "write 'and'"),
        ("n / 2 > 1", "write '//'"),
        ("n + word > 1", "is a string, but a number"),
        ("n == 'x'", "is a string, but a number"),
        ("flag + 1 > 1", "1 if flag else 0"),
        ("word", "true or false is needed"),
        ("word < 'z'", "only numbers"),
        ("True", "small letters"),
        ("flga", "did you mean 'flag'"),
        ("has(key)", "needs quotes"),
        ("has('kye')", "did you mean 'key'"),
        ("hsa('key')", "did you mean 'has'"),
        ("has()", "'item' is missing"),
        ("has('key', 2)", "too many arguments"),
        ("chosen('start.wiat')", "did you mean 'start.wait'"),
        ("roll('1d6') > 3", "never roll"),
        ("give('key')", "is a verb"),
        ("flag == yes", "write true"),
        ("not ada", "in_party('ada')"),
        ("has key", "such as has('key')"),
        ("has('Iron key')", "use its id, not its name: did you mean 'key'"),
        ("here == 'The start'", "there is no scene 'The start'"),
        ("1.5 > n", "only whole numbers"),
        ("(n > 1", "brackets do not match"),
        ("n # > 1", "comment"),
        ("9" * 20, "limited to"),
        ("1+" * 100 + "1", "nested past the limit"),
        ("(" * 500 + "1" + ")" * 500, "nested past the limit"),
        ("1 or " * 500 + "1", "limit of 2,000 characters"),
        *(
            (code, "expressions lack")
            for code in (
                "2 ** 9",
                "1 << 9",
                "name.upper",
                "[1]",
                "word[0]",
                "(lambda: 1)()",
                "f'{n}'",
                "(n := 1)",
            )
        ),
        ("__import__('os')", "unknown function"),
        ("'a' in word", "compare with"),
    ],
)
def test_a_bad_condition_is_refused_with_its_cause(condition, message):
    found = faults(f'{VARS}\n[scenes.start]\nchoices = [{{ label = "Wait", if = "{condition}" }}]')
    assert message in found[0].message


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("n == 1", "write '=' to set"),
        ("n *= 2", "assignment (=, +=, -=) or a verb"),
        ("import os", "assignment (=, +=, -=) or a verb"),
        ("n = 1; n = 2", "one assignment or verb"),
        ("flag = 1", "is a number, but true or false"),
        ("flag = 'false'", "take no quotes"),
        ("word += 'x'", "not a number"),
        ("nn = 1", "did you mean 'n'"),
        ("madness = 1", "kept by the rules"),
        ("injur(1)", "did you mean 'injure'"),
        ("injure(1, resits=false)", "did you mean 'resist'"),
        ("injure(1, who='aad')", "did you mean 'ada'"),
        ("remove('ada')", "'leave' (a character)"),
        ("rest", "needs brackets"),
        ("n = roll('2x6')", "not dice notation"),
        ("say('{nope}')", "unknown name 'nope'"),
    ],
)
def test_a_bad_statement_is_refused_with_its_cause(statement, message):
    [fault] = faults(f'{VARS}\n[scenes.start]\ndo = ["{statement}"]\nending = "victory"')
    assert message in fault.message


def told(text, variables=VARS):
    return game(f"{variables}\n[scenes.start]\ntext = {text}\nending = 'victory'").events


@pytest.mark.parametrize(
    ("text", "paragraphs"),
    [
        ('"""\n  One\n  two.\n \n\nThree.\n"""', ["One two.", "Three."]),
        (
            '["A", { if = "not flag", text = "B" }, { if = "flag", text = "C\\n\\nD" }]',
            ["A", "C", "D"],
        ),
        ('"{n + 1} {flag} {{n}} {{{word}}}"', ["8 true {n} {fog}"]),
        ("\"{'}' if flag else 'x'}\"", ["}"]),
        ("'2 * 3, \\*not\\* this, a*b'", ["2 * 3, *not* this, a*b"]),
        ('"Red \\u001b[31mtext\\u009b\\u0007"', ["Red [31mtext"]),
    ],
)
def test_text(text, paragraphs):
    assert story(told(text)) == paragraphs


@pytest.mark.parametrize(
    ("text", "styled"),
    [
        ("a *{word} b* **c**", {("fog b", "emphasis"), ("c", "strong")}),
        ("***all***", {("all", "emphasis"), ("all", "strong")}),
        ("**a *b***", {("b", "emphasis"), ("a b", "strong")}),
    ],
)
def test_emphasis_is_given_as_spans(text, styled):
    [event] = named(told(f'"{text}"'), "narration")
    assert "*" not in event["text"]
    assert {(event["text"][start:end], style) for start, end, style in event["spans"]} == styled


def test_a_value_put_into_text_is_never_expanded_again():
    [event] = named(told('"{word}"', '[vars]\nword = "*{name}*"'), "narration")
    assert (event["text"], event.get("spans")) == ("*{name}*", None)


def test_a_lone_brace_is_refused():
    [fault] = faults('[scenes.start]\ntext = "a { b"\nending = "victory"')
    assert "write '{{'" in fault.message
