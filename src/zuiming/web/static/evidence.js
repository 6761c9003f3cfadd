// The user's text with one charge's evidence lit up.

import { CHINESE, bar, h, panel } from "./dom.js";
import { words } from "./language.js";

const PRINTED_CHARACTERS = 520;

export function evidencePanel({ text, prediction }, charge) {
  const characters = Array.from(text); // offsets count code points, which JavaScript's own indices do not
  const evidence = [...(charge.evidence ?? [])].sort((a, b) => b.weight - a.weight);
  const strength = (phrase) => phrase.weight / evidence[0].weight;
  const marks = new Map();
  const mark = (phrase, content) => h(strength(phrase) >= 0.5 ? "mark.strong" : "mark", content);
  const keptMark = (phrase, content) => marks.set(phrase, mark(phrase, content)).get(phrase);

  const whole = marked(characters, evidence, keptMark, (gap) => gap.join(""));
  const frame = characters.length > PRINTED_CHARACTERS ? "div.reading.long" : "div.reading";
  const reading = h(frame, { ...CHINESE, tabindex: "0", role: "region", "aria-label": words.facts }, whole);
  const reveal = (phrase) => {
    const place = marks.get(phrase);
    if (place) reading.scrollTop = place.offsetTop - reading.clientHeight / 3;
    return place;
  };
  const button = (phrase) => {
    const onclick = () => reveal(phrase)?.animate({ outline: ["2px solid", "2px solid transparent"] }, 1200);
    const weight = h("span.number", phrase.weight.toFixed(2));
    return h("li", h("button", { onclick }, h("span.phrase", CHINESE, phrase.text), bar(strength(phrase)), weight));
  };
  requestAnimationFrame(() => reveal(evidence[0]));

  return panel(
    "evidence",
    words.evidence,
    [words.evidenceFor, h("b", CHINESE, charge.name)],
    reading,
    h("p.abridged.print-only", CHINESE, marked(characters, evidence, mark, abridger(characters, evidence))),
    prediction.section && h("p.aside", words.sectionUsed(prediction.section)),
    evidence.length ? h("ol.phrases", evidence.map(button)) : h("p.aside", words.noEvidence),
  );
}

function marked(characters, evidence, mark, between) {
  const nodes = [];
  let at = 0;
  for (const phrase of [...evidence].sort((a, b) => a.start - b.start)) {
    const start = Math.max(phrase.start, at);
    if (phrase.end <= start) continue;
    nodes.push(between(characters.slice(at, start)), mark(phrase, characters.slice(start, phrase.end).join("")));
    at = phrase.end;
  }
  return [...nodes, between(characters.slice(at), true)];
}

/** On paper a long text keeps only the surroundings of its evidence, so that the memo fits one page. */
function abridger(characters, evidence) {
  const spare = PRINTED_CHARACTERS - evidence.reduce((sum, phrase) => sum + phrase.end - phrase.start, 0);
  const side = Math.max(8, Math.floor(spare / (2 * evidence.length + 2)));
  return (gap, isLast) =>
    characters.length <= PRINTED_CHARACTERS || gap.length <= 2 * side
      ? gap.join("")
      : `${gap.slice(0, side).join("")}……${isLast ? "" : gap.slice(-side).join("")}`;
}
