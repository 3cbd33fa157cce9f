"""A deduction as data, and the sentences that are made from it last."""

from . import sentences as sentences  # Importing it gives each rule its writer.
