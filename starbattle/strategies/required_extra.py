"""Importing this module fails with advice on what to install, if Hypothesis is missing."""

from .._support.extras import require

require("hypothesis", "hypothesis", "starbattle.strategies")
