// The API, in JavaScript's terms. The server counts code points and JavaScript counts UTF-16 units, so
// they disagree after an emoji. Every offset is converted here, and nowhere else.

import { byId } from "./dom.js";
import { send } from "./http.js";
import { recall, remember } from "./storage.js";

const SUBSTITUTES_SHOWN = 8;
const CONTEXT_UNITS = 2000;

let token = recall("token");

// The link that the server prints carries its token after a "#", which browsers never send.
if (location.hash.startsWith("#token=")) {
  token = location.hash.slice("#token=".length);
  remember("token", token);
  history.replaceState(null, "", location.pathname);
}

function askForToken() {
  const dialog = byId("sign-in");
  byId("token").value = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(byId("token").value.trim()), { once: true }));
}

async function call(method, path, body) {
  for (;;) {
    try {
      return await send(method, `/v1/${path}`, body, token ? { Authorization: `Bearer ${token}` } : {});
    } catch (error) {
      if (error.status !== 401) throw error;
      token = await askForToken();
      if (!token) throw error;
      remember("token", token);
    }
  }
}

/** The text as it can be sent, and conversions between its two kinds of offset. */
function forServer(text) {
  const units = [0];
  const points = [0];
  for (const character of text) {
    units.push(units.at(-1) + character.length);
    points[units.at(-1)] = units.length - 1;
  }
  return {
    text: text.replace(/\p{Surrogate}/gu, "\ufffd"),
    span: ({ start, end }) => [points[start] ?? points[start - 1], points[end] ?? points[end + 1]],
    edit: (edit, shift = 0) => ({ ...edit, start: units[edit.start] + shift, end: units[edit.end] + shift }),
  };
}

export const methods = () => call("GET", "methods");

/** One list of substitutes for each method. */
export async function suggest(wholeText, target, methodNames, simpler) {
  const shift = Math.max(0, target.start - CONTEXT_UNITS);
  const { text, span, edit } = forServer(wholeText.slice(shift, target.end + CONTEXT_UNITS));
  const request = { text, target: span({ start: target.start - shift, end: target.end - shift }), k: SUBSTITUTES_SHOWN, simpler };
  const lists = await call("POST", "suggest", methodNames.map((method) => ({ ...request, method })));
  return lists.map((list) => list.map((substitute) => ({ ...substitute, edit: edit(substitute.edit, shift) })));
}

/** The edits of a rewrite. `options` are the API's rate, seed and simpler. */
export async function rewrite(wholeText, keptSpans, options) {
  const { text, span, edit } = forServer(wholeText);
  const { edits } = await call("POST", "rewrite", { text, keep_spans: keptSpans.map(span), ...options });
  return edits.map((found) => edit(found));
}
