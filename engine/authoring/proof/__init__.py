"""The deep check: a symbolic search of every game that an adventure allows.

Listing states is hopeless in an open world, where each flag doubles them. So the search works on
sets of states, held as binary decision diagrams, and runs backwards from what it is looking for.

    terms, graph, places        the story as points, joined by edges with guards and assignments
    reading, party, effects,    write that graph from the adventure, and from what its rules declare
    steps, scenes, storylets,
    reactions, moves, fights,
    story
    ranges, order               decide which bits hold each value, and in what order
    numbers, encoding           turn guards and assignments into decision diagrams
    search, detail              find the states from which a target can be reached
    games, routes               play on the real engine, to make a finding certain
    prove, findings, budget     ask the questions, and put the answers into words

The graph allows everything that real play can do, and sometimes more, since the rules declare
themselves only in outline. So what it cannot reach is truly unreachable, and a state with no way
out in it is truly a trap. But a route through it may be one that no dice would give, so a fault is
an error only once a real game has come to it.
"""
