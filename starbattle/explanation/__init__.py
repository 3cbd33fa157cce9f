"""A deduction as data, and the sentences that are made from it last."""
