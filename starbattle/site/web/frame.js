// Sends messages to the host, which is the page that embeds this one in an iframe.
// The messages hold nothing private, so they are sent to a host of any origin.

// From this width, the game has room for its controls beside the board.
const WIDE_FRAME = 800;
const WIDE_HEIGHT = 640;
// In a narrower frame, the controls are stacked with the board and add their height to it. All sizes are in pixels.
const WIDEST_STACKED_BOARD = 560;
const STACKED_CONTROLS_HEIGHT = 340;

/** @param {string} type @param {object} fields */
export function tellHost(type, fields) {
  if (parent !== window) parent.postMessage({ type: `starbattle:${type}`, ...fields }, "*");
}

/** The game stretches to fill its frame, so the height to ask for is worked out from the width, and not measured. */
export function heightOfGame() {
  return innerWidth >= WIDE_FRAME ? WIDE_HEIGHT : Math.min(innerWidth, WIDEST_STACKED_BOARD) + STACKED_CONTROLS_HEIGHT;
}

/** Send the page's height to the host, now and whenever it changes. @param {() => number} measure */
export function reportHeight(measure) {
  let told = 0;
  new ResizeObserver(() => {
    const height = Math.ceil(measure());
    if (height !== told) tellHost("height", { height });
    told = height;
  }).observe(document.body);
}
