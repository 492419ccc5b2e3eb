"""The limits on input. docs/limits.md lists them for users."""

MAX_LINE_BYTES = 1 << 20
MAX_NESTING = 32
MAX_MOVE_CHARS = 1_000
MAX_SAY_CHARS = 200
MAX_SCAFFOLD_NAME_CHARS = 40
MAX_LOADING_SECONDS = 30  # for one plugin, in the commands that list them
MAX_RECORD_BYTES = 256 << 20
MAX_BOT_GAME_MOVES = 100_000
MAX_GAMES = 10**12  # at one table of a match or tournament
MAX_JOBS = 256
MAX_ENTRANTS = 1_000
MAX_TABLES = 10_000
MAX_ROSTER_BYTES = 1 << 20
MAX_LOG_BYTES = 1 << 20  # of each player's stderr, in an --out folder
MAX_BOT_PROCESSES = 32  # kept alive by one job, unless a single table needs more
