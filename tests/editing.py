"""Working the editor: its server, and its page by mouse."""

import json
import urllib.error
import urllib.request

#: A heart and a bar on a 10x10, as the cells that the mouse is dragged through, by letter.
THEME = {
    "F": [[(2, 2), (2, 3)], [(2, 5), (2, 6)], [(3, 2), (3, 6)], [(4, 3), (4, 5)], [(5, 4)]],
    "A": [[(0, 0), (0, 4)]],
}
#: A third region, as the corners that its wall is dragged through.
WALL = [(10, 6), (8, 6), (8, 10)]
THEME_LINE = "10x2." + "".join(
    [
        *("AAAAA-----", "----------", "--FF-FF---", "--FFFFF---", "---FFF----"),
        *("----F-----", "----------", "----------", "------BBBB", "------BBBB"),
    ]
)
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def fetch(url, body=None, headers=None):
    """The status and the content of the answer."""
    data = json.dumps(body).encode() if isinstance(body, dict) else body
    try:
        with _DIRECT.open(urllib.request.Request(url, data, headers or {})) as response:
            return response.status, response.read()
    except urllib.error.HTTPError as error:
        with error:
            return error.code, error.read()


def ask(address, path, **fields):
    return json.loads(fetch(address + path, fields)[1])


def middles(cells):
    return [(row + 0.5, column + 0.5) for row, column in cells]


def draw_theme(click, drag):
    """`click` takes a selector, and `drag` takes points as rows and columns of the board."""
    for letter, strokes in THEME.items():
        click(f'[aria-label="Region {letter}"]')
        for cells in strokes:
            drag(middles(cells))
    click("#tool-wall")
    drag(WALL)


def drag_on(page, points):
    box, size = page.locator("#board").bounding_box(), page.get_by_role("row").count()
    for number, (row, column) in enumerate(points):
        x, y = box["x"] + column * box["width"] / size, box["y"] + row * box["height"] / size
        page.mouse.move(x, y, steps=3)
        if number == 0:
            page.mouse.down()
    page.mouse.up()
