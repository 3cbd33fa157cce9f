"""Star Battle as a task for a language model: a prompt, a grader and a fair split."""

from .grading import grade
from .prompts import prompt
from .splitting import split

__all__ = ["grade", "prompt", "split"]
