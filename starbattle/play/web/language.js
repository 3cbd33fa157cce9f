// The page's words. It is written with one language.

import { message } from "./kit/position.js";
import { wordsIn } from "./kit/words.js";

/** @param {import("./kit/starbattle.js").Message} said */
export const inWords = (said) => wordsIn().text(said);

/** One of the game's own messages. @param {string} id @param {Record<string, any>} [values] */
export const say = (id, values) => wordsIn().say(`game.${id}`, values);

/** @param {string} difficulty */
export const levelName = (difficulty) => inWords(message(`difficulty.${difficulty}`));

/** @param {import("./rules.js").Puzzle} puzzle */
export const puzzleName = ({ label, difficulty }) => label || levelName(difficulty);
