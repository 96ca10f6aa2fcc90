from itertools import combinations, pairwise

from hypothesis import given
from hypothesis import strategies as st

from engine.authoring.maps import layout
from engine.authoring.maps.graph import Edge, Graph, Place
from engine.authoring.maps.layers import assign_rows
from engine.authoring.maps.layout import BOX_HEIGHT, BOX_WIDTH, lay_out


def graph(pairs, start="0"):
    names = dict.fromkeys([start, *(str(name) for pair in pairs for name in pair)])
    ways = [Edge(str(source), str(target), False) for source, target in pairs]
    return Graph("Test", start, {name: Place(name, name, "scene") for name in names}, ways)


def touches(point, corner):
    across, down = point[0] - corner[0], point[1] - corner[1]
    return 0 <= across <= BOX_WIDTH and 0 <= down <= BOX_HEIGHT


@given(st.lists(st.tuples(st.integers(0, 11), st.integers(0, 11)), unique=True, max_size=30))
def test_boxes_never_overlap_and_a_line_touches_only_its_own_two(pairs):
    laid = lay_out(graph(pairs))
    assert len(laid.lines) == len(pairs)
    for (x, y), (other_x, other_y) in combinations(laid.boxes.values(), 2):
        assert abs(x - other_x) > BOX_WIDTH or abs(y - other_y) > BOX_HEIGHT
    for x, y in laid.boxes.values():
        assert 0 < x < laid.width - BOX_WIDTH
        assert 0 < y < laid.height - BOX_HEIGHT
    for line in laid.lines:
        way = line.way
        met = [name for p in line.points for name, box in laid.boxes.items() if touches(p, box)]
        assert met == ([] if way.source == way.target else [way.source, way.target])


def test_what_follows_a_hub_is_drawn_below_its_errands():
    errands = [("0", "shop"), ("shop", "yard"), ("yard", "0"), ("0", "night"), ("night", "end")]
    assert assign_rows(graph(errands)) == {"0": 0, "shop": 1, "yard": 2, "night": 3, "end": 4}


def test_a_maze_of_120_rooms_is_laid_out_flat_and_not_as_a_snake():
    doors = [(n, n + 12) for n in range(108)] + [(n, n + 1) for n in range(120) if n % 12 < 11]
    laid = lay_out(graph(doors + [(b, a) for a, b in doors]))
    assert len({y for _, y in laid.boxes.values()}) == 21
    spans = [(laid.boxes[str(a)], laid.boxes[str(b)]) for a, b in doors]
    for (top, bottom), (other_top, other_bottom) in combinations(spans, 2):
        if top[1] == other_top[1]:
            assert (top[0] - other_top[0]) * (bottom[0] - other_bottom[0]) >= 0


def test_a_very_long_corridor_is_one_straight_column():
    laid = lay_out(graph(list(pairwise(range(1500)))))
    assert len({round(x) for x, _ in laid.boxes.values()}) == 1


def test_past_the_limit_of_lanes_the_longest_lines_are_stubs(monkeypatch):
    monkeypatch.setattr(layout, "_MOST_LANES", 1)
    laid = lay_out(graph([*pairwise(range(5)), (0, 2), (0, 4)]))
    short = [line.way for line in laid.lines if line.points[-1][1] < laid.boxes[line.way.target][1]]
    assert [(way.source, way.target) for way in short] == [("0", "4")]
