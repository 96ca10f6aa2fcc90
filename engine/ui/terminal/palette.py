"""The styles of text. They use only the terminal's own ink and palette, and no yellow, blue, black
or white: each of those vanishes on some light or dark background. No meaning rests on colour alone.
"""

PROSE = ""
QUIET = "dim"
STRONG = "bold"
EMPHASIS = "italic"
ACCENT = "ansicyan"
HARM = "ansired"
BOON = "ansigreen"
CRITICAL = "bold ansimagenta"
PICKED = "reverse"
