"""A static site with a puzzle or more for each day. See docs/daily.md."""
