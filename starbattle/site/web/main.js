// The one script of every page of `starbattle site`.

import { openArchive } from "./archive.js";
import { Day } from "./day.js";
import { heightOfGame, reportHeight } from "./frame.js";
import { openFront } from "./front.js";
import { PAGE } from "./site.js";

if (PAGE.kind === "archive") openArchive();
else if (PAGE.kind === "front") openFront();
else new Day(/** @type {import("./site.js").Place} */ (PAGE));
reportHeight(PAGE.kind === "archive" ? () => document.body.getBoundingClientRect().height : heightOfGame);
