import { get } from "./api.js";
import { CHINESE, h, panel } from "./dom.js";
import { sentenceText, words } from "./language.js";

export function similarPanel({ similar }, server) {
  if (!similar) return h("p.no-library.aside", words.noLibrary, h("code", "zuiming serve --library DIR"));
  return panel(
    "similar",
    words.similar,
    words.similarFrom(server.library_cases),
    similar.length ? h("ol.cases", similar.map(caseRow)) : h("p", words.noSimilar),
  );
}

function caseRow({ id, similarity, charges, sentence, excerpt }) {
  const text = h("span", CHINESE, excerpt);
  const passage = excerpt.replace(/^…|…$/g, "");

  async function toggle({ target }) {
    const expand = target.getAttribute("aria-expanded") === "false";
    try {
      const { cases } = expand ? await get(`v1/library/cases?${new URLSearchParams({ id })}`) : { cases: [] };
      // Ids come from users' files, so several cases may share one.
      text.textContent = cases.find((found) => found.text.includes(passage))?.text ?? excerpt;
      target.textContent = expand ? words.readLess : words.readAll;
      target.setAttribute("aria-expanded", String(expand));
    } catch ({ code }) {
      target.textContent = words.problems[code] ?? words.problems.other;
    }
  }

  return h(
    "li",
    h(
      "div.outcome",
      charges.length ? h("b", CHINESE, charges.join("；")) : h("b", words.noOutcome),
      h("span", sentenceText(sentence)),
    ),
    h(
      "p.excerpt",
      text,
      passage !== excerpt && h("button.link", { "aria-expanded": "false", onclick: toggle }, words.readAll),
    ),
    h("div.origin.aside", h("span", `${words.similarity} ${similarity.toFixed(2)}`), h("span", id)),
  );
}
