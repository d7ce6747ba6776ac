"""Sizes beyond which input is refused, each far above real use."""

MAX_LENGTH = 100_000  # points in a series
MAX_SPARSITY = 10  # time steps per observed point, once gaps are filled
MAX_MAGNITUDE = 1e60  # absolute value; least squares takes fourth powers
MAX_HORIZON = 10_000  # steps ahead
MAX_CELLS = 100_000_000  # series x steps in a forecast; rows in a backtest
MAX_REFITTED = 1_000_000_000  # points, summed over the folds of a backtest
MAX_COMPARED = 20  # models in one report
MAX_STATES = 20  # Markov states, and steps that vote
MAX_LAG = 100
MAX_CLASSES = 100
MAX_JOINT = 20
MAX_DRIVERS = 100
MAX_LAG_GRID = 256  # larger grids are searched one driver at a time
MAX_PARTICLES = 1_000
MAX_NETWORKS = 100
MAX_HIDDEN = 2_000  # hidden units, summed over the networks
MAX_WEIGHTS = 20_000_000  # numbers in a swarm
MAX_INPUTS = 5_000  # columns whose relevance is searched
MAX_ITER = 1_000_000
MAX_WORD_CELLS = 50_000  # in all the tables of a Word document
MAX_SHEET_ROWS = 1_048_576  # Excel's own limits
MAX_SHEET_COLUMNS = 16_384
