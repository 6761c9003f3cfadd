// Which view is shown, and what the user's actions lead to. No case is kept anywhere but in this module.

import { Problem, get, post, upload } from "./api.js";
import { byId, fill, h } from "./dom.js";
import examples from "./examples.js";
import { dateText, inChinese, switchLanguage, words } from "./language.js";
import { memoView } from "./memo.js";
import { Sheet } from "./sheet.js";

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;
const LISTED_COLUMNS = /\(found: (?!a first row that is not a header|none\))(.+)\)$/s;

const state = { view: "compose", server: null, memo: null, sheet: null, problem: null, file: null };
const facts = byId("facts");
let running = null;

function render() {
  document.documentElement.lang = words.code;
  for (const element of document.querySelectorAll("[data-text]")) element.textContent = words[element.dataset.text];
  Object.assign(byId("language"), { textContent: words.otherLanguage.name, lang: words.otherLanguage.code });
  byId("privacy").textContent = LOOPBACK.test(location.hostname) ? words.staysHere : words.goesTo(location.host);
  byId("printed").textContent = dateText(new Date());
  facts.placeholder = words.placeholder;
  fill(byId("examples"), Object.entries(examples).map(exampleButton));
  fill(byId("problem"), state.problem && problemView(state.problem));
  fill(byId("memo"), state.view === "memo" && memoView(state.memo, state.server, { edit, startOver }));
  fill(byId("sheet"), state.view === "sheet" && state.sheet.view(edit));
  for (const view of ["compose", "memo", "sheet"]) byId(view).hidden = view !== state.view;
}

function show(view) {
  // The browser's Back button leads from a result to the facts.
  if (view === "compose") history.replaceState(null, "");
  else history[history.state ? "replaceState" : "pushState"](view, "");
  state.view = view;
  render();
  scrollTo(0, 0);
  const first = view === "compose" ? (byId("problem").querySelector("button") ?? facts) : byId(view).querySelector("h1");
  first.focus({ preventScroll: true });
}

function exampleButton([name, text]) {
  const onclick = () => {
    facts.value = text;
    analyseFacts();
  };
  return h("button", { type: "button", onclick }, words.examples[name]);
}

function problemView({ code, message, chinese }) {
  const columns = code === "column" ? (LISTED_COLUMNS.exec(message)?.[1].split(", ") ?? []) : [];
  const choice = (name) => h("button", { type: "button", onclick: () => openFile(state.file, name) }, name);
  return h(
    columns.length ? "div.problem.question" : "div.problem",
    h("strong", words.problems[code] ?? words.problems.other),
    columns.length
      ? h("div.toolbar", columns.map(choice))
      : message && h("p", (inChinese() && chinese) || words.cause(message)),
  );
}

/** Run one job in place of any that is running, and show what goes wrong with it. */
async function attempt(job) {
  running?.abort();
  const mine = (running = new AbortController());
  state.problem = null;
  document.body.classList.add("busy");
  try {
    state.server = await get("v1/model");
    await job(mine.signal);
  } catch (error) {
    if (mine.signal.aborted) return;
    state.problem = error;
    show("compose");
  } finally {
    if (running === mine) document.body.classList.remove("busy");
  }
}

function analyseFacts() {
  return attempt((signal) => analyse(facts.value, null, signal));
}

async function analyse(text, fileName, signal) {
  if (!text.trim()) throw new Problem("empty");
  const memo = await post("v1/page/memo", { text }, signal);
  if (memo.prediction.status === "error") {
    throw new Problem("other", memo.prediction.notes.join(" "), memo.chinese_notes.join(""));
  }
  state.memo = { ...memo, text, fileName, chosen: 0 };
  show("memo");
}

function openFile(file, column) {
  state.file = file;
  return attempt(async (signal) => {
    const limit = state.server.limits.file_bytes;
    if (file.size > limit) throw new Problem("too_large", `${file.name} > ${limit >> 20} MB`);
    state.sheet?.discard();
    const sheet = (state.sheet = new Sheet(file.name));
    for await (const event of upload(file, column, signal)) {
      if (event.event === "problem") throw new Problem(event.code, event.detail);
      if (event.event === "document") {
        facts.value = event.text;
        return analyse(event.text, file.name, signal);
      }
      const first = !sheet.started;
      sheet.take(event);
      if (first || sheet.finished) show("sheet");
    }
    if (!sheet.finished) throw new Problem("unreachable");
    byId("download").click();
  });
}

function edit() {
  running?.abort();
  show("compose");
}

function startOver() {
  facts.value = "";
  state.memo = null;
  edit();
}

byId("facts-form").addEventListener("submit", (event) => {
  event.preventDefault();
  analyseFacts();
});
facts.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && !event.isComposing) analyseFacts();
});
byId("language").addEventListener("click", () => {
  switchLanguage();
  render();
});
byId("browse").addEventListener("click", () => byId("file").click());
byId("file").addEventListener("change", ({ target }) => {
  if (target.files.length) openFile(target.files[0]);
  target.value = "";
});

addEventListener("popstate", edit);
addEventListener("dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  byId("drop").hidden = false;
});
byId("drop").addEventListener("dragleave", () => (byId("drop").hidden = true));
addEventListener("drop", (event) => {
  const { files } = event.dataTransfer;
  byId("drop").hidden = true;
  if (!files.length) return;
  event.preventDefault();
  if (files.length === 1) openFile(files[0]);
  else attempt(() => Promise.reject(new Problem("one_file")));
});

show("compose");
