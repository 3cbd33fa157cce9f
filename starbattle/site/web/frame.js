// Messages to the page that has this one in a frame. They hold nothing private, so any host may hear them.

// From this width, the game has room for its controls beside the board.
const WIDE_FRAME = 800;
const WIDE_HEIGHT = 640;
const WIDEST_STACKED_BOARD = 560;
const STACKED_CONTROLS = 340;

/** @param {string} type @param {object} fields */
export function tellHost(type, fields) {
  if (parent !== window) parent.postMessage({ type: `starbattle:${type}`, ...fields }, "*");
}

/** The game fills any frame, so it asks for the height that suits the frame's width. */
export function heightOfGame() {
  return innerWidth >= WIDE_FRAME ? WIDE_HEIGHT : Math.min(innerWidth, WIDEST_STACKED_BOARD) + STACKED_CONTROLS;
}

/** Tell the host now, and whenever the height changes. @param {() => number} measure */
export function reportHeight(measure) {
  let told = 0;
  new ResizeObserver(() => {
    const height = Math.ceil(measure());
    if (height !== told) tellHost("height", { height });
    told = height;
  }).observe(document.body);
}
