"""The deep check on loops, calls and items."""

from tests.authoring.proof.searching import END, problems, searched


def test_a_check_that_is_tried_until_it_passes_is_no_trap():
    verdict = searched(f"""
    [scenes.start]
    check = {{ skill = "climbing", target = 2 }}
    success.goto = "end"
    failure.goto = "start"
    {END}""")
    assert problems(verdict) == []


def test_a_loop_with_no_question_in_it_is_one_trap():
    verdict = searched(f"""
    [scenes.start]
    choices = [{{ label = "in", goto = "a" }}, {{ label = "out", goto = "end" }}]
    [scenes.a]
    goto = "b"
    [scenes.b]
    goto = "a"
    {END}""")
    assert [(code, route) for code, _, route in problems(verdict)] == [("trap", "in")]


def test_the_only_way_into_such_a_loop_is_not_a_second_trap():
    verdict = searched("""
    [scenes.start]
    choices = [{ label = "in", goto = "a" }]
    [scenes.a]
    goto = "b"
    [scenes.b]
    goto = "a"
    """)
    assert [code for code, _, _ in problems(verdict)] == ["trap"]


def test_a_return_with_no_call_is_a_dead_end():
    verdict = searched(f"""
    [scenes.start]
    choices = [
        {{ label = "call", call = "aside", goto = "end" }}, {{ label = "go", goto = "aside" }}
    ]
    [scenes.aside]
    return = true
    {END}""")
    assert problems(verdict) == [("dead-end", "aside", "go")]


def test_an_item_that_does_nothing_puts_a_dead_end_off_until_it_is_used():
    body = """
    [items.tea]
    name = "tea"
    use = { consumed = true, text = "It is cold." }
    [scenes.start]
    choices = [{ label = "look", once = true }]
    """
    ((code, _, route),) = problems(searched(body, ada='items = ["tea"]'))
    assert (code, sorted(route.split())) == ("dead-end", ["look", "tea", "use"])


def test_a_right_answer_need_not_be_spelt_as_the_story_spells_it():
    verdict = searched(f"""
    [vars]
    word = ""
    [[scenes.start.choices]]
    label = "say"
    input = {{ text = "?", answers = ["echo"], into = "word" }}
    success.goto = [{{ if = "word == 'echo'", to = "end" }}, {{ to = "pit" }}]
    [scenes.pit]
    choices = [{{ label = "Shout" }}]
    {END}""")
    assert problems(verdict) == [("trap", "pit", "say echo!")]
