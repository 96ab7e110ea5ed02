// The survey: one question at a time, and on to the next only once the server has the answer.

import { byId, element, toast } from "./dom.js";
import { send } from "./http.js";
import { recall, remember } from "./storage.js";

const surveyPath = location.pathname;
let respondentPath;
let questions;
let current;

function show(view) {
  for (const id of ["welcome", "question", "done", "missing"]) byId(id).hidden = id !== view;
  byId("position").hidden = view !== "question";
  byId("resume").hidden = view !== "question" && view !== "done";
}

function prompt({ target, options }) {
  const what = options[0].words.length > 1 ? "set of words" : "word";
  return target === null ? `Which ${what} best fills the gap?` : `Which ${what} best replaces the highlighted word?`;
}

function goTo(number) {
  current = number;
  if (number === questions.length) {
    show("done");
    byId("done").querySelector("h2").focus();
    return;
  }
  const { before, target, after, options, chosen } = questions[number];
  const middle = target === null ? element("span", { className: "gap", role: "img", ariaLabel: "gap" }) : element("strong", {}, target);
  const radios = options.map(({ id }) => element("input", { type: "radio", name: "option", value: id, checked: id === chosen }));
  byId("position").textContent = `${number + 1} of ${questions.length}`;
  Object.assign(byId("progress"), { max: questions.length, value: number });
  byId("prompt").textContent = prompt(questions[number]);
  byId("sentence").replaceChildren(before, middle, after);
  byId("options").replaceChildren(...options.map(({ words }, index) => element("label", {}, radios[index], words.join(", "))));
  byId("failure").textContent = "";
  byId("back").disabled = number === 0;
  byId("next").disabled = chosen === null;
  byId("next").textContent = number + 1 === questions.length ? "Finish" : "Next";
  show("question");
  // Focus on the first option would nudge people towards it.
  byId("options").focus({ preventScroll: true });
}

async function resume(key) {
  respondentPath = `${surveyPath}/respondents/${encodeURIComponent(key)}`;
  questions = await send("GET", respondentPath);
  remember(surveyPath, key);
  history.replaceState(null, "", `#${key}`);
  const unanswered = questions.findIndex((question) => question.chosen === null);
  goTo(unanswered < 0 ? questions.length : unanswered);
}

byId("welcome").addEventListener("submit", async (event) => {
  event.preventDefault();
  byId("start").disabled = true;
  try {
    await resume((await send("POST", `${surveyPath}/respondents`, { name: byId("name").value })).key);
  } catch (error) {
    toast(error.message);
    byId("start").disabled = false;
  }
});

byId("question").addEventListener("submit", async (event) => {
  event.preventDefault();
  const option = Number(event.target.elements.option.value);
  let failure;
  event.target.inert = true;
  await send("PUT", `${respondentPath}/answers/${current}`, { option }).catch((error) => (failure = error));
  event.target.inert = false;
  if (failure) {
    byId("failure").textContent = `This answer is not saved yet. ${failure.message} Please try again.`;
  } else {
    questions[current].chosen = option;
    goTo(current + 1);
  }
});

byId("options").addEventListener("change", () => (byId("next").disabled = false));
byId("back").addEventListener("click", () => goTo(current - 1));
byId("review").addEventListener("click", () => goTo(0));
byId("again").addEventListener("click", () => {
  remember(surveyPath, null);
  location.assign(surveyPath);
});
addEventListener("hashchange", () => location.reload());

try {
  const key = location.hash.slice(1) || recall(surveyPath);
  if (key) {
    await resume(key);
  } else {
    byId("question-count").textContent = (await send("GET", `${surveyPath}/about`)).questions;
    show("welcome");
  }
} catch (error) {
  byId("reason").textContent = error.message;
  show("missing");
}
