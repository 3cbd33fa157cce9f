"""The preview picture that apps show beside a shared link to a day's puzzle."""

import datetime

from ..board.colours import INK
from ..board.grid import Board
from ..render.scene import Label, Polygons, Scene, board_scene, star_path

#: The picture's size in pixels. Some apps crop it to its central square, so the board is centred.
WIDTH, HEIGHT = 1200, 630
_BOARD, _TEXT, _STAR = 570, 42, 22


def preview_png(date: datetime.date, board: Board) -> bytes:
    """The empty board between its date and its size. With no words, it suits every language."""
    from ..render.png import scene_png  # Pillow is an optional dependency.

    scene, margin, middle = Scene(0, WIDTH, below=HEIGHT - WIDTH), (WIDTH - _BOARD) / 2, HEIGHT / 2
    scene.add_inset(board_scene(board, wall=0.09), (margin, (HEIGHT - _BOARD) / 2), _BOARD)
    left, right = margin / 2, WIDTH - margin / 2
    star_xs = (right + 2 * _STAR * (n - (board.stars - 1) / 2) for n in range(board.stars))
    scene.shapes += [
        Label((left, middle), str(date), INK, _TEXT),
        Label((right, middle), f"{board.size}\u00d7{board.size}", INK, _TEXT),
        Polygons([star_path((x, middle + _TEXT + _STAR), _STAR) for x in star_xs], INK),
    ]
    return scene_png(scene, 1)
