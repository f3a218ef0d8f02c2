// An event on a phone: it keeps the page up to date, and sends a scorekeeper's forms. docs/http-api.md has the routes.
"use strict";

const POLL_MS = 2000;
const TIMEOUT_MS = 5000;

/**
 * @typedef {{id: number, label: string}} Choice
 * @typedef {{name: string, players: Choice[], stations: Choice[], recent: string[]}} Scorekeeper
 * @typedef {{name: string, status: string, version: string, html?: string, scorekeeper?: Scorekeeper}} EventState
 */

// The token follows the # of the address, which a browser sends to nobody.
const isScorekeeper = location.pathname.startsWith("/event/scorekeeper");
const token = isScorekeeper ? encodeURIComponent(location.hash.slice(1)) : "";
let shownVersion = "";

/** @param {string} selector */
function element(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/**
 * Rejects if no whole answer comes.
 * @param {string} path
 * @param {"GET" | "POST"} method
 */
async function ask(path, method) {
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  const response = await fetch(path, { method, headers, signal: AbortSignal.timeout(TIMEOUT_MS) });
  return response.json();
}

function pause() {
  return new Promise((resolve) => setTimeout(resolve, POLL_MS));
}

/** @param {string} name */
function showTab(name) {
  document.body.dataset.tab = name;
  for (const tab of document.querySelectorAll("button[role=tab]")) {
    tab.setAttribute("aria-selected", String(tab.getAttribute("value") === name));
  }
}

/**
 * Stackcast has escaped every name in `html`. The brackets stay scrolled to where they were.
 * @param {string} html
 */
function showSections(html) {
  const scrolled = [...document.querySelectorAll(".tree")].map((tree) => tree.scrollLeft);
  element("#sections").innerHTML = html;
  document.querySelectorAll(".tree").forEach((tree, index) => (tree.scrollLeft = scrolled[index] ?? 0));
}

/**
 * A list that has not changed is left alone, since the user may have it open.
 * @param {string} selector
 * @param {string} prompt
 * @param {Choice[]} choices
 */
function fillList(selector, prompt, choices) {
  const list = /** @type {HTMLSelectElement} */ (element(selector));
  if (list.dataset.choices === JSON.stringify(choices)) {
    return;
  }
  const chosen = list.value;
  list.dataset.choices = JSON.stringify(choices);
  const options = choices.map(({ id, label }) => new Option(label, String(id), false, String(id) === chosen));
  list.replaceChildren(new Option(prompt, ""), ...options);
}

/** @param {Scorekeeper | undefined} scorekeeper */
function showScorekeeper(scorekeeper) {
  element("#withdrawn").hidden = Boolean(scorekeeper);
  element("#forms").hidden = !scorekeeper;
  if (!scorekeeper) {
    return;
  }
  fillList("#card select", "Choose the player", scorekeeper.players);
  fillList("#seat [name=player]", "Choose the player", scorekeeper.players);
  fillList("#seat [name=station]", "Choose the station", scorekeeper.stations);
  element("#entries").textContent = `Latest entries of ${scorekeeper.name}`;
  const lines = scorekeeper.recent.length > 0 ? scorekeeper.recent : ["None yet."];
  element("#recent").replaceChildren(...lines.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
}

async function refresh() {
  try {
    /** @type {EventState} */
    const state = await ask(`/event/state?version=${shownVersion}`, "GET");
    document.title = element("#name").textContent = state.name;
    element("#status").textContent = state.status;
    if (state.html !== undefined) {
      showSections(state.html);
      shownVersion = state.version;
    }
    showScorekeeper(state.scorekeeper);
    element("#lost").hidden = true;
  } catch {
    element("#lost").hidden = false;
  }
}

/** There is always one empty field after those that are filled in. */
function offerScoreField() {
  const fields = [...element("#scores").querySelectorAll("input")];
  if (fields.every((field) => field.value.trim() !== "")) {
    const label = `Score of game ${fields.length + 1}`;
    const details = { name: "score", inputMode: "numeric", autocomplete: "off", placeholder: label, ariaLabel: label };
    element("#scores").append(Object.assign(document.createElement("input"), details, { required: fields.length === 0 }));
  }
}

/**
 * Sends a submission until it is answered. It has an id, so that Stackcast counts it once however often it arrives.
 * It is kept meanwhile, and is sent on after the page is loaded again.
 * @param {HTMLFormElement} form
 * @param {string} query
 */
async function deliver(form, query) {
  const [fields, outcome] = [/** @type {HTMLFieldSetElement} */ (element(`#${form.id} fieldset`)), element(`#${form.id} .outcome`)];
  /** @type {(text: string, kind: string) => void} */
  const say = (textContent, kind) => {
    Object.assign(outcome, { textContent, className: `outcome ${kind}` });
  };
  sessionStorage.setItem(form.id, query);
  fields.disabled = true;
  say("Sending…", "waiting");
  let answer;
  while (!(answer = await ask(`/event/${form.id}?${query}`, "POST").catch(() => undefined))) {
    say("This is not confirmed yet. It is sent again by itself, and counts once.", "waiting");
    await pause();
  }
  sessionStorage.removeItem(form.id);
  if (answer.ok || answer.applied) {
    form.reset();
    form.querySelectorAll("input").forEach((field) => field.remove());
    offerScoreField();
    await refresh();
  }
  fields.disabled = false;
  say(answer.ok ? "Done. It is in the event's log." : `${answer.error}.`, answer.ok ? "" : "refused");
}

/** @param {HTMLFormElement} form */
function submit(form) {
  const query = new URLSearchParams({ id: crypto.getRandomValues(new Uint32Array(3)).join("-") });
  new FormData(form).forEach((value, key) => query.append(key, String(value)));
  deliver(form, query.toString());
}

function setUpForms() {
  element("[value=enter]").hidden = false;
  showTab("enter");
  offerScoreField();
  element("#scores").addEventListener("input", offerScoreField);
  // Scanning a new code changes only what follows the #.
  addEventListener("hashchange", () => location.reload());
  for (const form of document.forms) {
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (sessionStorage.getItem(form.id) === null) {
        submit(form);
      }
    });
    const unanswered = sessionStorage.getItem(form.id);
    if (unanswered !== null) {
      deliver(form, unanswered);
    }
  }
}

async function keepUpToDate() {
  for (;;) {
    await refresh();
    await pause();
  }
}

for (const tab of document.querySelectorAll("button[role=tab]")) {
  tab.addEventListener("click", () => showTab(tab.getAttribute("value") ?? "next"));
}
if (isScorekeeper) {
  setUpForms();
}
keepUpToDate();
