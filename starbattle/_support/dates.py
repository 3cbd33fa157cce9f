"""Dates, which arguments and labels give in the ISO form: 2027-01-31."""

import contextlib
import datetime
import re

from ..errors import InputError
from .words import shown


def date_in(text: object) -> datetime.date | None:
    """The date that `text` spells, or None if it is anything else."""
    # Python would also read 20270131 and 2027-W04-7, which as labels are seldom meant as dates.
    if isinstance(text, str) and re.fullmatch("[0-9]{4}-[0-9]{2}-[0-9]{2}", text):
        with contextlib.suppress(ValueError):
            return datetime.date.fromisoformat(text)
    return None


def checked_date(name: str, value: object) -> datetime.date:
    """Return `value` as a date with no time of day, or raise an error that calls it `name`."""
    if isinstance(value, datetime.date):
        return datetime.date(value.year, value.month, value.day)
    if day := date_in(value):
        return day
    raise InputError(f"{name} must be a real date, written as in 2027-01-31, not {shown(value)}")
