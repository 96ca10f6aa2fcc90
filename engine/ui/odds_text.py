"""Tables of odds, with their histograms, for a terminal."""

from engine.authoring.odds import tabulated
from engine.core.text import one_line
from engine.story.contract.odds import OddsTable, OddsTables, Spread
from engine.ui.columns import bar, columns, rate

_LONGEST_BAR = 40


def odds_text(results: OddsTables, width: int) -> str:
    tables = (tabulated(one) if isinstance(one, Spread) else one for one in results)
    return "\n\n".join("\n".join(_lines(table, width)) for table in tables)


def _lines(table: OddsTable, width: int) -> list[str]:
    cells = [[rate(c, 2) if isinstance(c, float) else str(c) for c in row] for row in table.rows]
    worded = any(row[0][:1].isalpha() for row in cells)
    sides = ("<" if worded else ">") + ">" * (len(table.headings) - 1)
    lines = columns([table.headings, *cells], sides)
    if table.drawn is not None:
        heights = [float(row[table.drawn]) for row in table.rows]
        # A spread is scaled to show its shape. Any other bar is the whole width at 100%.
        tallest = max(heights) if table.headings[table.drawn] == "Exactly" else 1
        room = min(width - 3 - max(map(len, lines)), _LONGEST_BAR)
        for at, height in enumerate(heights, 1):
            lines[at] = f"{lines[at]}  {bar(height / tallest, room)}".rstrip()
    return [one_line(table.title), *lines, *filter(None, [table.note])]
