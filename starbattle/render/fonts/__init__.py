"""DejaVu Sans, which covers Latin, Greek and Cyrillic. Its licence is beside it."""

from pathlib import Path

REGULAR_FONT = Path(__file__).with_name("DejaVuSans.ttf")
BOLD_FONT = Path(__file__).with_name("DejaVuSans-Bold.ttf")
