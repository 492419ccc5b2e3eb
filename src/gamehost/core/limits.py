"""The limits on input. docs/limits.md lists them for users."""

MAX_LINE_BYTES = 1 << 20
MAX_NESTING = 32
MAX_MOVE_CHARS = 1_000
MAX_SAY_CHARS = 200
MAX_RECORD_BYTES = 256 << 20
MAX_BOT_GAME_MOVES = 100_000
