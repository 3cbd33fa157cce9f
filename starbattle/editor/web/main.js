// Joins the draft to the board, the tools and the panels.

import { byId } from "../../play/web/dom.js";
import { upTo } from "../../play/web/kit/cells.js";
import { AnalysisPanel } from "./analysis_panel.js";
import { BoardView } from "./board_view.js";
import { addOptions, asSentence, field, onClicks } from "./controls.js";
import { draftOf, emptyDraft, lineOf, resized } from "./draft.js";
import { FilePanel } from "./file_panel.js";
import { FinishPanel } from "./finish_panel.js";
import { History } from "./history.js";
import { betweenStrokes, listen } from "./input.js";
import { watchServer } from "./server.js";
import { SETTINGS } from "./settings.js";
import { SharePanel } from "./share_panel.js";
import { restore, store } from "./storage.js";
import { Tools } from "./tools.js";

const FIRST_SIZE = 10;
const USUAL_STARS = new Map(SETTINGS.sizes);

const { opened } = SETTINGS;
const first = opened.line ? draftOf(opened.line) : emptyDraft(FIRST_SIZE, USUAL_STARS.get(FIRST_SIZE) ?? 1);
const history = new History(first, update);
const view = new BoardView();
const tools = new Tools(history);
const analysis = new AnalysisPanel(drawBoard);
const file = new FilePanel(history, update);
const panels = [analysis, file, new FinishPanel(history), new SharePanel(history)];
const afterStroke = betweenStrokes(() => {
  analysis.ask();
  store(history, file);
});

function drawBoard() {
  view.draw(history.draft, analysis.marks);
}

function update() {
  const { draft, past, future } = history;
  for (const panel of panels) panel.follow(lineOf(draft));
  afterStroke();
  drawBoard();
  tools.draw();
  [field("size").value, field("stars").value] = [`${draft.size}`, `${draft.stars}`];
  [field("undo").disabled, field("redo").disabled] = [past.length === 0, future.length === 0];
}

/** Brings back a stored draft, unless it was saved and the file has changed since. @returns {string[]} Notes for the setter. */
function resume() {
  const stored = restore();
  if (stored === undefined) return [];
  const isSaved = lineOf(stored.draft) === stored.savedLine;
  if (isSaved && stored.revision !== opened.revision) {
    history.past = [...stored.past, stored.draft];
    return [];
  }
  [history.draft, history.past] = [stored.draft, stored.past];
  [file.revision, file.savedLine] = [stored.revision, stored.savedLine];
  return isSaved || !opened.line ? [] : ["This is your draft that was not saved."];
}

addOptions("size", [...USUAL_STARS.keys()]);
addOptions("stars", upTo(Math.max(...USUAL_STARS.values()) + 1).map((count) => count + 1));
byId("size").addEventListener("change", () => {
  const size = Number(field("size").value);
  history.change(resized(history.draft, size, USUAL_STARS.get(size) ?? 1));
});
byId("stars").addEventListener("change", () => history.change({ ...history.draft, stars: Number(field("stars").value) }));
onClicks({
  undo: () => history.undo(),
  redo: () => history.redo(),
  clear: () => history.change(emptyDraft(history.draft.size, history.draft.stars)),
  zoom: () => view.zoom.toggle(),
});
listen(tools, view);
watchServer();

const resumed = resume();
update();
file.say([...resumed, ...opened.notes].map(asSentence).join(" "), resumed.length > 0 ? ["reopen-file"] : []);
