import { CHINESE, h, panel } from "./dom.js";
import { dateText, inChinese, words } from "./language.js";
import { penaltyText } from "./term.js";

/** The penalties are listed only where the term's chart does not draw them. */
export function cardPanel(card, withPenalties) {
  const place = [
    card.citation && words.citation(card.citation),
    card.chapter,
    card.since && words.since(dateText(new Date(`${card.since}T00:00`))),
  ].filter(Boolean);
  const part = (label, content) => h("div.part", h("h4.label", label), content);
  const pairs = (rows) => h("dl.pairs", rows.map(([term, text]) => h("div", term, text)));
  const tiers = card.tiers.map((tier) => [h("dt", penaltyText(tier)), h("dd", CHINESE, tier.when)]);
  const neighbours = card.neighbours.map(({ name, difference }) => [
    h("dt", CHINESE, name),
    h("dd", CHINESE, difference),
  ]);
  return panel(
    "card",
    words.card,
    card.written_by === "model" && words.modelWritten,
    h("h3", h("span", CHINESE, card.name), !inChinese() && h("span.english", card.english)),
    h("p.aside.citation", place.join(" · ")),
    card.elements && part(words.elements, h("p", CHINESE, card.elements)),
    withPenalties && tiers.length > 0 && part(words.penalties, pairs(tiers)),
    neighbours.length > 0 && part(words.neighbours, pairs(neighbours)),
  );
}
