"""How much a stranger's file may ask of the engine. Each is far above real use."""

FILE_BYTES = 32 * 2**20
SAVE_BYTES = 128 * 2**20
INCLUDED_FILES = 500
NESTING = 50
EXPRESSION_LENGTH = 2_000
INTEGER = 10**15
STRING_LENGTH = 100_000
POOL = 1_000
PARTY = 6
MONSTERS = 100
CALL_DEPTH = 50
EVENT_DEPTH = 60
STEPS = 50_000
TEXT_BETWEEN_QUESTIONS = 5_000_000
ANSWER_LENGTH = 5_000
REPORTED_FAULTS = 500
# Where the deep check stops: states searched, moves played, and the size of one state.
DEEP_STATES = 300_000
DEEP_MOVES = 80_000
DEEP_BITS = 20_000
