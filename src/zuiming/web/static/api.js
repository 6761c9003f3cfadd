import { byId } from "./dom.js";
import { words } from "./language.js";

const STORED = "zuiming-token";

export class Problem extends Error {
  constructor(code, detail = "", chinese = "") {
    super(detail);
    Object.assign(this, { code, chinese });
  }
}

export const get = async (path) => (await request(path, {})).json();

export async function post(path, fields, signal) {
  // Half of a surrogate pair is not valid in JSON. Its stand-in is one character too, so offsets hold.
  const body = JSON.stringify(fields, (_, value) =>
    typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value,
  );
  const headers = { "Content-Type": "application/json" };
  return (await request(path, { method: "POST", headers, body, signal })).json();
}

/** Upload a file, and yield the server's events as they come. */
export async function* upload(file, column, signal) {
  const body = new FormData();
  body.append("file", file);
  if (column) body.append("column", column);
  const response = await request("v1/page/file", { method: "POST", body, signal });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (;;) {
    const { value, done } = await reader.read().catch(unreachable);
    if (done) return;
    const lines = (unfinished + value).split("\n");
    unfinished = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

async function request(path, options) {
  for (;;) {
    const token = sessionStorage.getItem(STORED);
    const headers = { ...options.headers, ...(token && { Authorization: `Bearer ${token}` }) };
    const response = await fetch(path, { ...options, headers }).catch(unreachable);
    if (response.ok) return response;
    if (response.status === 401 && (await askForToken(token !== null))) continue;
    const { code, detail } = await response.json().catch(() => ({ code: "unreachable" }));
    throw new Problem(code, detail);
  }
}

function unreachable(error) {
  throw error.name === "AbortError" ? error : new Problem("unreachable");
}

async function askForToken(refused) {
  const [dialog, field] = [byId("token-dialog"), byId("token")];
  byId("token-help").textContent = refused ? words.tokenWrong : words.tokenHelp;
  dialog.returnValue = field.value = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  if (dialog.returnValue) sessionStorage.setItem(STORED, field.value.trim());
  return Boolean(dialog.returnValue);
}
