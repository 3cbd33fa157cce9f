# The public names. lazy_loader reads this file, and so do type checkers.
from .board.grid import Board as Board
from .board.rules import Violation as Violation
from .board.rules import check_answer as check_answer
from .book import write_book as write_book
from .errors import BudgetError as BudgetError
from .errors import DisagreementError as DisagreementError
from .errors import InputError as InputError
from .errors import MissingExtraError as MissingExtraError
from .errors import StarBattleError as StarBattleError
from .errors import TimeLimitError as TimeLimitError
from .errors import WorkerError as WorkerError
from .explanation.solve import explain as explain
from .explanation.step import Step as Step
from .formats import dumps as dumps
from .formats import iter_boards as iter_boards
from .formats import load as load
from .formats import load_pack as load_pack
from .formats import loads as loads
from .generate import generate_puzzle as generate_puzzle
from .hints import Mistake as Mistake
from .hints import hint as hint
from .model import Proof as Proof
from .model import SolutionCount as SolutionCount
from .model import count_solutions as count_solutions
from .model import prove as prove
from .pack import generate_pack as generate_pack
from .pack import write_pack as write_pack
from .puzzle import GENERATOR_VERSION as GENERATOR_VERSION
from .puzzle import Puzzle as Puzzle
from .rating import Rating as Rating
from .rating import rate as rate
from .render.image import write_image as write_image
from .render.svg import to_svg as to_svg
from .repairs import repair as repair
from .warming import warm as warm

__version__: str
