import pytest

from tests.authoring.twine.stories import Imported, passage, twee

H, S = "Harlowe", "SugarCube"


@pytest.mark.parametrize(
    ("format", "written", "prose"),
    [
        (H, "(set: $a to 2)(set: $a to it * 3 + 1)$a and (print: $a - 1)", "7 and 6"),
        (H, "(set: $a to 1)$a (put: 2 into $a)$a", "1 2"),
        (H, "(set: $a to 3)It is (if: $a > 1 and < 3)[two](else-if: $a is 4 or 3)[three](else:)[no].", "It is three."),
        (H, '(set: $a to "x")(unless: $a is not "y" and "z")[no](else:)[yes]', "yes"),
        (H, "(if: $a is 0)[nought] (if: $a is false)[false](set: $a to true)", "nought"),
        (H, '(set: $a to 0)(if: $a is 0)[none] (set: $a to "a sword")$a', "none a sword"),
        (H, '(set: $a to "Ann")(set: $b to "Dear " + $a + "!")$b', "Dear Ann!"),
        (H, "(set: $a to 7)(print: (round: $a / 2)) (print: (floor: $a * 0.5)) (print: (ceil: $a / 3))", "4 3 3"),
        (H, "(set: $a to 7)(if: $a / 2 > 3)[more]", "more"),
        (H, '(set: $p to (dm: "hp", 3))(set: $p\'s hp to it + 1)(print: hp of $p)', "4"),
        (H, '(set: $a to (a: "x", "y", "z"), $n to 2)(print: $a\'s ($n)) (print: $a\'s last)', "y z"),
        (H, '(set: $a to (a:))(set: $a to it + (a: "x", "y") - (a: "x"))(if: "y" is in $a)[y](if: $a contains "x")[x] (print: $a\'s length)', "y 1"),
        (H, "(set: $a to 1)It is |x>[dry] out.(if: $a is 1)[(replace: ?x)[wet]](if: $a is 2)[(replace: ?x)[icy]]", "It is wet out."),
        (H, "(set: $a to 2)It is |x>[dry] out.(if: $a is 1)[(replace: ?x)[wet]](if: $a is 2)[(replace: ?x)[icy]]", "It is icy out."),
        (H, "(set: $a to 2)It is |x>[dry] out.(if: $a is 1)[(append: ?x)[, warm]](append: ?x)[ and dark]", "It is dry and dark out."),
        (H, "It is |x)[very ]cold.(show: ?x)", "It is very cold."),
        (H, "(for: each _n where _n > 1, 1, 2, 3)[_n ]", "2 3"),
        (H, '(set: $s to "//very// cold")It is $s.', "It is very cold."),
        (H, "(set: $s to (color: red))$s[Red] (live: 2s)[(stop:)later] {a\nb}", "Red later a b"),
        (H, "(set: $a to 1, $b to 2)$a+$b (note: he lies)", "1+2 (note: he lies)"),
        (H, '(set: $a to true)He said(if: $a)[ "it\'s {{so}}" \\ *so*].', 'He said "it\'s so" \\ so.'),
        (S, "<<set $a to 2; $a *= 3>><<set $a++>>$a <<= $a gte 7 ? 'big' : 'small'>>", "7 big"),
        (S, "<<if $a is false or $a lt 1 or def $a>>set<<else>>unset<</if>><<set $a to 0>>", "unset"),
        (S, "<<set $a to 1>><<print $a += 1>> $a<<set $b to $a>>>", "2 2>"),
        (S, '<<set $a to "key">><<unset $a>>The $a.', "The $a."),
        (H, 'Eyes: $a.(set: $a to "grey") Eyes: $a.', "Eyes: 0. Eyes: grey."),
        (H, '(set: $a to "<b>x</b>")(set: $a to it + "y")(set: $a to it + "z")$a', "xyz"),
        (H, 'A<div style="display: none">b(set: $n to 1)</div> (css: "display:none")[c] $n', "A 1"),
        (S, "A @@display:none;b@@<span hidden>c</span> d", "A d"),
        (S, '<<if tags("Far").includes("x") and not tags(passage()).includes("x")>>far<</if>>\n:: Far [x]', "far"),
        (S, "<<set $a to -7>><<set $a to $a + 0>><<= $a % 2>> <<= (0 - $a) % 2>> <<= -8 % 3>>", "-1 1 -2"),
        (S, "<<set $a to 1>><<unset $a>><<if ndef $a>>gone<</if>>", "gone"),
        (S, '<<set $a to "">><<if $a>>full<<elseif not $b>>empty<<endif>> <<= $a || "nobody">>', "empty nobody"),
        (S, '<<set $a to 1 + 2 + "x" + 1 + 2>>$a', "3x12"),
        (S, "<<set $a to 2>><<switch $a>><<case 1>>one<<case 2 3>>few<<default>>many<</switch>>", "few"),
        (S, "<<set $p to {hp: 3, bag: {gold: 1}}>><<set $p.bag.gold += $p.hp>>$p.bag.gold", "4"),
        (S, '<<set $a to []>><<run $a.push("x", "x", "y")>><<run $a.deleteAt($a.indexOf("x"))>><<= $a.count("x")>> $a.length', "1 2"),
        (S, "<<for _i to 1; _i lte 3; _i++>>_i <</for>><<silently>>unseen<</silently>>", "1 2 3"),
        (S, "<<set $a to 4>><<= \"<b>\" + $a + \"</b> left\">> and $5, $unknown", "4 left and $5, $unknown"),
        (S, "<<timed 1s>>One<<next>>two<</timed>> @@.x;three@@<table><tr><td>a</td><td>b</td></tr></table>", "One two three a b"),
        ("Chapbook", "a: 1\nb (a > 0): 'yes'\n--\n[if a === 1]\n{b}\n[else]\nno\n[note]\nhidden", "yes"),
        ("Snowman", "<% s.a = 2 %><% if (s.a > 1) { %>Has <%= s.a %><% } else { %>No<% } %>", "Has 2"),
    ],
)  # fmt: skip
def test_code_gives_the_words_that_its_format_shows(format, written, prose):
    done = passage(written, format)
    assert (" ".join(done.prose), done.warnings) == (prose, [])


def test_a_simple_passage_is_one_scene_as_an_author_would_write_it():
    text = "(if: $lamp)[It is bright.](else:)[It is dark.]\n(set: $n to it + 1)(if: $lamp)[[[Down->End]]]\n[[Up->End]]"
    done = passage(f"{text}\n:: Init [startup]\n(set: $lamp to false, $n to 2)", H)
    assert done.toml.partition("[vars]\n")[2].partition("\n[scenes.end]")[0] == (
        'lamp = false\nn = 2\n\n[scenes.start]\ntitle = "Start"\n'
        'text = [{ if = "lamp", text = "It is bright.", else = "It is dark." }]\n'
        'do = ["n += 1"]\nchoices = [\n'
        '  { label = "Down", if = "lamp", goto = "end" },\n  { label = "Up", goto = "end" },\n]\n'
    )


def test_a_links_condition_and_target_are_judged_where_it_stood():
    done = passage(
        '<<set $a to 1, $to to "End">><<if $a is 1>>[[Go|$to][$to to "Start"]]<</if>><<set $a to 2>>',
        S,
    )
    assert done.click("Go") == ["Done."]


def test_a_page_that_is_left_at_once_is_not_seen_and_only_sugarcube_runs_the_rest():
    rest = "\n:: Next\nGot $a."
    assert passage('Unseen.(set: $a to 1)(goto: "Next")(set: $a to 2)' + rest, H).prose == [
        "Got 1."
    ]
    assert passage('Unseen.<<set $a to 1>><<goto "Next">><<set $a to 2>>' + rest, S).prose == [
        "Got 2."
    ]


def test_a_timer_leads_on_after_the_text_or_is_a_choice_and_never_loops_unasked():
    assert passage('Seen.(live: 1s)[(goto: "End")]', H).prose == ["Seen.", "Done."]
    assert passage('[[Run->End]](after: 5s)[(goto: "Start")]', H).labels == ["Run", "Wait"]
    assert passage('Tick.(live: 1s)[(goto: "Start")]', H).labels == ["Go on"]


def test_a_reveal_stays_on_the_page_and_comes_again_on_the_next_visit():
    done = passage('(link: "Look")[A key. (link: "Take")[Taken.]] [[Again->Start]] [[End]]', H)
    assert (done.click("Look"), done.labels) == (["A key."], ["Take", "Again", "End"])
    assert (done.click("Take"), done.labels) == (["Taken."], ["Again", "End"])
    done.click("Again")
    assert done.labels == ["Look", "Again", "End"]


def test_replacing_a_part_of_the_page_takes_its_links_away():
    part = '<<if $n lt 2>><<link "More">><<set $n++>><<replace "#a">><<include "Part">><</replace>><</link>><</if>>'
    done = passage(
        f'<<set $n to 0>><p id="a"><<include "Part">></p>[[End]]\n:: Part\nAt $n. {part}', S
    )
    assert (done.click("More"), done.labels) == (["At 1."], ["More", "End"])
    assert (done.click("More"), done.labels) == (["At 2."], ["End"])
    assert "part" not in done.scenes


def test_each_branch_of_a_click_fills_the_same_hook():
    click = "(if: $n is 0)[(replace: ?out)[Hollow.]](else:)[(replace: ?out)[Broken.]](set: $n to 1)"
    done = passage(f'(link-repeat: "Knock")[{click}] |out>[] [[End]]', H)
    assert (done.click("Knock"), done.click("Knock")) == (["Hollow."], ["Broken."])


def test_words_can_be_clicked_only_while_they_are_on_the_page():
    text = (
        '(if: visits > 1)[A door.] |h)[Oak.] (click: "door")[(show: ?h)]\n[[Again->Start]] [[End]]'
    )
    done = passage(text, H)
    assert done.labels == ["Again", "End"]
    assert done.click("Again", "door") == ["Oak."]


def test_return_goes_on_to_the_last_page_and_back_undoes_it():
    text = "<<set $n += 1>>$n [[Side]] [[Hall]] [[End]]\n:: Hall\nA hall. [[Side]]\n:: Side\n<<set $n += 10>><<back>><<return>>"
    done = passage(f"{text}\n:: StoryInit\n<<set $n to 0>>", S)
    assert done.click("Side", "Back")[0].startswith("1 ")
    assert done.click("Side", "Return")[0].startswith("12 ")
    assert done.click("Hall", "Side", "Return") == ["A hall."]


def test_visits_count_this_one_and_the_history_does_not():
    done = passage(
        '(print: visits)(if: (history:) contains "Start")[ again].\n[[Start]] [[End]]', H
    )
    assert (done.prose, done.click("Start")) == (["1."], ["2 again."])


def test_a_widget_takes_arguments_and_headers_know_their_page():
    widget = ':: W [widget]\n<<widget "pay">><<set $gold -= _args[0]>>Paid _args[0].<</widget>>'
    header = ':: PassageHeader\n<<if not tags().includes("bare")>>In <<= passage()>>.<</if>>'
    done = passage(
        f"<<set $gold to 5>><<pay 2>> $gold left.\n[[Far]]\n:: Far [bare]\nFar.\n{widget}\n{header}",
        S,
    )
    assert (done.prose, done.click("Far")) == (["In Start.", "Paid 2. 3 left."], ["Far."])


@pytest.mark.parametrize(
    ("format", "written"),
    [
        (H, '(either: "a", "b")(set: $n to (random: 1, 2))$n'),
        (S, '<<set $a to ["a", "b"].random()>>$a<<= Math.floor(Math.random() * 2) + 1>>'),
        (S, '<<set $a to either("a", "b")>>$a<<if random(1)>>1<<else>>2<</if>>'),
    ],
)
def test_chance_gives_every_outcome_and_shows_no_dice(format, written):
    games = [passage(written, format, seed) for seed in range(16)]
    assert {done.prose[0] for done in games} == {"a1", "a2", "b1", "b2"}
    assert not any(event["event"] == "dice_rolled" for done in games for event in done.game.events)


def test_a_text_box_and_a_prompt_ask_the_player():
    done = passage('Who? <<textbox "$who" "" "Next">>\n:: Next\nHello, $who.', S)
    assert (done.prose, done.click("{Ann}")) == (["Who?"], ["Hello, {Ann}."])
    done = passage('(set: $n to (num: (prompt: "Age?", "")))(if: $n > 17)[Come in.](else:)[No.]', H)
    assert (done.game.question["text"], done.click("18")) == ("Age?", ["Come in."])


def test_a_radio_button_is_labelled_by_the_words_after_it_if_it_starts_its_line():
    lines = '<<radiobutton "$a" "r" checked>> Red\n<label><<radiobutton "$a" "b">> Blue</label>\n'
    done = passage(f'{lines}Or <<radiobutton "$a" "green">> [["Sir?"|Next]]\n:: Next\nIs $a.', S)
    assert done.labels == ["Red", "Blue", "green", "Sir?"]
    assert (done.click("Blue"), done.click("Sir?")) == (["Blue"], ["Is b."])


def test_boxes_and_buttons_that_share_a_line_each_have_their_own_words():
    buttons = '<<radiobutton "$a" "m">> Man <<radiobutton "$a" "w">> Woman'
    done = passage(f'{buttons}\n<<checkbox "$hm" false true>> Hard mode\n[[End]]', S)
    assert (done.prose, done.labels) == ([], ["Man", "Woman", "Hard mode (no)", "End"])
    done.click("Hard mode (no)")
    assert "Hard mode (yes)" in done.labels


def test_an_action_is_taken_once_and_a_choice_closes_the_others():
    links = '<<actions "A" [[Bee|B]]>><<choice "A" "Left">><<choice [[Right|B]]>> [[End]]'
    done = passage(f"{links}\n:: A\n[[Back|Start]]\n:: B\n[[Back|Start]]", S)
    assert done.labels == ["A", "Bee", "Left", "Right", "End"]
    done.click("Bee", "Back", "Left", "Back")
    assert (done.labels, done.warnings) == (["A", "End"], [])


def test_going_back_winds_back_the_counts_of_visits_and_turns():
    counts = '<<= visited()>> <<= visited("Map")>> <<= turns()>>'
    done = passage(f"{counts}\n[[Map]] [[End]]\n:: Map\n<<back>> <<return>>", S)
    assert (done.prose, done.click("Map", "Back")) == (["1 0 1"], ["1 0 1"])
    assert done.click("Map", "Return") == ["2 1 3"]


def test_a_var_does_not_hide_a_built_in_name():
    assert 'the_name = "Ann"' in passage('$name\n:: I [startup]\n(set: $name to "Ann")', H).toml


@pytest.mark.parametrize(
    ("format", "written", "question"),
    [
        (S, '<<textbox "$who" "Sam">>', "Your answer (such as Sam):"),
        (S, '<<textbox "$who" "">>', "Your answer:"),
        (H, '(set: $who to (prompt: "Who?", "Ada"))', "Who? (such as Ada)"),
        (H, '(set: $n to (num: (prompt: "Age?", "30")))', "Age? (such as 30)"),
    ],
)
def test_what_a_box_holds_at_first_is_suggested(format, written, question):
    assert passage(f"{written} [[End]]", format).game.question["text"] == question


@pytest.mark.parametrize(("format", "a", "b"), [(H, "0.", "0.0."), (S, "#", "##")])
def test_a_numbered_list_keeps_its_numbers(format, a, b):
    done = passage(f"{a} A\n{b} B\n{a} C\n{b} D\nAnd\n{a} E", format)
    assert done.prose == ["1. A", "1. B", "2. C", "1. D", "And", "1. E"]


def test_a_cycling_link_shows_and_changes_its_var():
    done = passage('(cycling-link: bind $hat, "red", "blue") [[Next]]\n:: Next\nA $hat hat.', H)
    assert done.click("red", "blue", "red", "Next") == ["A blue hat."]


@pytest.mark.parametrize(
    ("last", "is_ending"),
    [
        ("You die. [[Play again->Start]]", True),
        ('(link: "Again")[(restart:)]', True),
        ("Nothing here. [[Go back->Start]]", False),
        ("At 0 it is game over. [[Back to the start->Start]]", False),
        ("Credits. [[Main menu->Start]]", False),
        ("Help. [[Go over it again->Start]]", False),
        ("(if: $key)[You escape.](else:)[Locked. [[Try again->Start]]]", False),
        ("(if: $key)[Rich. [[Play again->Start]]](else:)[Poor. [[Retry->Start]]]", True),
        ("(set: $key to true) [[Try again->Start]]", False),
        ('(link-goto: "On", (nth: (current-time:), "End"))', False),
    ],
)
def test_a_page_ends_the_story_only_if_it_restarts_it(last, is_ending):
    key = ":: Key\n(set: $key to true)[[Start]]"
    done = passage(f"[[Last]] [[Key]] [[End]] (if: $key)[Key.]\n{key}\n:: Last\n{last}", H)
    done.click("Last")
    assert bool(done.game.ending) == is_ending


def test_the_summary_names_a_far_page_whose_way_home_is_taken_for_an_ending():
    done = passage("[[Far]] [[End]]\n:: Far\n[[Pit]]\n:: Pit\nDead. [[Main menu->Start]]", H)
    done.click("Far", "Pit")
    assert done.game.ending == "pit"
    assert done.summary[-1] == "A link back to the start is taken for an ending in 'Pit'."


def test_a_footer_that_only_opens_a_side_page_is_no_way_out():
    done = passage("[[End]]\n:: PassageFooter\n[[Bag]]\n:: Bag\n<<return>>", S)
    assert done.labels == ["End", "Bag"]
    done.click("Bag", "Return", "End")
    assert done.game.ending == "end"


def test_a_page_ends_the_story_when_its_last_link_is_gone():
    done = passage('(if: $never)[[[End]]](link: "Wait")[Dawn.]', H)
    assert (done.click("Wait"), done.game.ending) == (["Dawn."], "the-end")


@pytest.mark.parametrize(
    ("format", "written", "code"),
    [
        (H, "Cold. (save-game: 1)[[Go->End]]", "(save-game: 1)"),
        (H, "(if: (current-time:) is 1)[Cold. [[Go->End]]]", "(if: (current-time:) is 1)"),
        (H, "Cold. (more:)[[[Go->End]]]", "(more:)"),
        (H, "Cold. (set: $a to (a: 1[[Go->End]]", "(set: $a to (a: 1"),
        (S, "<<fadein 1s>>Cold.<</fadein>> [[Go|End]]", "<<fadein 1s>>"),
        (S, "Cold. [[Go|End][alert(1)]]", "[[Go|End][alert(1)]]"),
        (S, "<<script>>go([[1]])<</script>>Cold. [[Go|End]]", "<<script>>go([[1]])<</script>>"),
        (S, 'Cold. <<fade "Go" "End">>', '<<fade "Go" "End">>'),
        (S, "<<set $a to 1>><<set $a to $a / 2>>Cold. [[Go|End]]", "<<set $a to $a / 2>>"),
        ("Snowman", "<% $('p').hide() %>Cold. [[Go|End]]", "<% $('p').hide() %>"),
        ("Chapbook", "{ambient sound: 'wind'}Cold. [[Go->End]]", "{ambient sound: 'wind'}"),
        ("", "Cold. <script>alert(1)</script>[[Go->End]]", "<script>alert(1)</script>"),
        ("", 'Cold. <img src="a.png">[[Go->End]]', '<img src="a.png">'),
    ],
)  # fmt: skip
def test_what_is_not_converted_is_marked_and_counted_and_is_not_in_the_prose(format, written, code):
    done = passage(written, format)
    assert (done.prose, done.labels) == (["Cold."], ["Go"])
    [warning] = done.warnings
    assert warning.startswith(f"story.twee:4:1: warning: passage 'Start': {code} is not converted")
    [todo] = [
        note for step in (done.scenes["start"], *done.scenes["start"].choices) for note in step.todo
    ]
    assert todo.startswith(code)
    assert done.summary[-1].startswith("1 is not converted")


@pytest.mark.parametrize(
    ("written", "first"),
    [
        ("[[End]]", "Converted 2 passages, and 1 of 1 links and pieces of code."),
        ("[[A]]\n:: A\n[[A]] [[Gone]]", "This story cannot be finished: no link leads to an ending."),
        ("[[Start]](if: $a is 2)[[[End]]](set: $a to 1)", "This story cannot be finished: no game can come to an ending."),
        ("(magic:)\n:: A\n[[End]]", "This story cannot be finished: no link leads on from its first screen."),
    ],
)  # fmt: skip
def test_the_summary_says_first_if_the_story_cannot_be_finished(written, first):
    assert Imported(twee(written, H)).summary[0] == first
