"""Words for players. A message is plain data, and a language's catalogue makes text of it."""

from .catalogue import LANGUAGES, Catalogue, Language, catalogue_of
from .messages import Message, message

__all__ = ["LANGUAGES", "Catalogue", "Language", "Message", "catalogue_of", "message"]
