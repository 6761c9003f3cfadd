// The result for one case. Choosing a charge redraws its evidence, its card and the statute's range.

import { cardPanel } from "./card.js";
import { CHINESE, bar, fill, h, panel } from "./dom.js";
import { evidencePanel } from "./evidence.js";
import { inChinese, percent, sentenceText, words } from "./language.js";
import { similarPanel } from "./similar.js";
import { termFigures, termPanel } from "./term.js";

const [SHORTLIST, WORTH_NAMING] = [3, 0.02];

/** With a first charge this unlikely, a headline that named it or a term for it would alarm without cause. */
const fitsNothing = ({ status }, ranked) => status === "uncertain" && ranked[0].probability < 0.15;

export function memoView(memo, server, actions) {
  const { prediction } = memo;
  const ranked = rankingOf(prediction);
  const opening = [toolbar(memo, actions), summary(memo, ranked)];
  if (!ranked.length) return [opening, verdictPanel(prediction)]; // a document that holds no facts of a crime
  const [term, reading] = [h("div.slot"), h("div.column")];
  const inScope = prediction.status !== "out_of_scope";

  function choose(place) {
    memo.chosen = place;
    const charge = ranked[place];
    const sentenced = charge.selected ? charge : ranked[0];
    const showsTerm = inScope && prediction.charges.length > 0 && !fitsNothing(prediction, ranked);
    const card = memo.cards[charge.name];
    fill(term, showsTerm && termPanel(prediction, memo.cards[sentenced.name]));
    fill(reading, evidencePanel(memo, charge), card && cardPanel(card, !showsTerm || charge !== sentenced));
  }

  choose(memo.chosen);
  const findings = [rankingPanel(memo, ranked, choose), verdictPanel(prediction), defendantsPanel(prediction), term];
  const body = h(`div.columns.${prediction.status}`, h("div.column", findings), reading);
  return [
    opening,
    inScope ? [body, similarPanel(prediction, server)] : h("details.anyway", h("summary", words.showAnyway), body),
  ];
}

/** A model ranks charges, or else other labels, or else only articles. */
function rankingOf({ charges, labels, articles }) {
  const named = charges.length ? charges : labels;
  return named?.length ? named : articles.map((article) => ({ ...article, name: `刑法第${article.number}条` }));
}

function toolbar(memo, { edit, startOver }) {
  return h(
    "div.actions",
    h("button.quiet", { onclick: edit }, h("span", { "aria-hidden": "true" }, "← "), words.edit),
    h("span.file-name", memo.fileName),
    h("button", { onclick: startOver }, words.startOver),
    h("button", { onclick: () => print() }, words.print),
  );
}

function summary(memo, ranked) {
  const { status, notes } = memo.prediction;
  const shown = inChinese() ? memo.chinese_notes : notes;
  const content = { answered: answer, uncertain: shortlist, out_of_scope: refusal }[status](memo, ranked);
  return h(
    `section.summary.${status}`,
    content,
    shown.length > 0 && h("ul.notes", shown.map((note) => h("li", note))),
  );
}

const title = (...children) => h("h1", { tabindex: "-1" }, children);

function answer({ prediction, cards }, ranked) {
  const selected = ranked.filter((charge) => charge.selected);
  const articles = prediction.articles.filter((article) => article.selected).map(({ number }) => words.article(number));
  const fullNames = selected.flatMap(({ name, limb }) => [
    limb && limb !== name && name,
    !inChinese() && cards[name]?.english,
  ]);
  const figure = (label, value, detail) => h("div", h("dt.label", label), h("dd", value), detail && h("dd.aside", detail));
  return [
    h(
      "div.finding",
      h("p.label.state", words.answer(selected.length)),
      title(selected.map((charge) => h("span.charge", CHINESE, charge.limb ?? charge.name))),
      fullNames.some(Boolean) && h("p.subtitle", fullNames.filter(Boolean).join(" · ")),
    ),
    h(
      "dl.figures",
      figure(words.confidence, selected.map((charge) => percent(charge.probability)).join(" · ")),
      articles.length > 0 && figure(words.articles, words.list(articles)),
      prediction.term && figure(words.termShort, ...termFigures(prediction.term)),
    ),
  ];
}

const finding = (status, heading, detail) =>
  h("div.finding", h("p.label.state", words.status[status]), title(heading), h("p.subtitle", detail));

function shortlist({ prediction }, ranked) {
  if (fitsNothing(prediction, ranked)) return finding("uncertain", words.noFitTitle, words.noFitHelp);
  const named = ranked.slice(0, SHORTLIST).filter((charge) => charge.probability >= WORTH_NAMING);
  return finding("uncertain", words.uncertainTitle, named.map((charge) => charge.name).join(words.or));
}

const refusal = () => finding("out_of_scope", words.outOfScopeTitle, words.outOfScopeHelp);

function rankingPanel({ prediction, cards, chosen }, ranked, choose) {
  const row = (charge, place) => {
    const card = cards[charge.name];
    const cited = card?.articles.length > 0 && words.article(card.articles[0]);
    const about = [cited, charge.limb !== charge.name && charge.limb, !inChinese() && card?.english].filter(Boolean);
    const isAnswer = charge.selected && prediction.status === "answered";
    return h(
      isAnswer ? "label.rank.selected" : "label.rank",
      h("input", { type: "radio", name: "charge", checked: place === chosen, onchange: () => choose(place) }),
      h("span.name", h("span", CHINESE, charge.name), isAnswer && h("span.tag", words.selected)),
      h("span.number", percent(charge.probability)),
      h("span.aside", about.join(" · ")),
      bar(charge.probability),
    );
  };
  const { articles, contrast } = prediction;
  const chip = ({ number, probability, selected }) =>
    h(selected ? "li.selected" : "li", words.article(number), h("span.number", percent(probability)));
  return panel(
    "ranking",
    words.ranking,
    words.assumesConviction,
    h("div.ranks", { role: "radiogroup", "aria-label": words.ranking }, ranked.map(row)),
    contrast &&
      h(
        "div.contrast",
        h("h3.label", words.contrast),
        h("p.pair", `${contrast.charge} ${words.versus} ${contrast.neighbour}`),
        h("p", CHINESE, contrast.difference),
      ),
    articles.length > 0 && h("div.articles", h("h3.label", words.articles), h("ul", articles.map(chip))),
  );
}

function people(name, heading, rows) {
  const entries = rows.map(([person, outcome]) => h("div", h("dt", CHINESE, person), h("dd", outcome)));
  return panel(name, heading, null, h("dl.people", entries));
}

function verdictPanel({ verdict }) {
  const outcome = ({ charges, sentence, suspended, acquitted }) => {
    if (acquitted && !charges.length) return words.acquitted;
    return [...charges, sentence && sentenceText(sentence), suspended && words.suspended].filter(Boolean).join(" · ");
  };
  return verdict?.length > 0 && people("verdict", words.verdict, verdict.map((one) => [one.defendant, outcome(one)]));
}

function defendantsPanel({ defendants }) {
  const likely = ({ name, charges }) => [
    name,
    charges
      .filter((charge) => charge.selected)
      .map((charge) => `${charge.limb ?? charge.name} ${percent(charge.probability)}`)
      .join(" · "),
  ];
  return defendants?.length > 0 && people("defendants", words.defendants, defendants.map(likely));
}
