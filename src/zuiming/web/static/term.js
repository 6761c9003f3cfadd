// What similar past cases got, drawn on one scale with the statute's tiers.

import { CHINESE, h, panel, share } from "./dom.js";
import { words } from "./language.js";

// Articles 42 and 45 of the Criminal Law, in months.
const [LONGEST_DETENTION, SHORTEST_PRISON, LONGEST_PRISON] = [6, 6, 180];
const TICKS = [0, 6, 12, 36, 60, 120, 180, 300];
const LIFE_STARTS = 0.9; // the share of the axis at which life begins

/** The central figure and the range, in words. */
export function termFigures(term) {
  if (term.kind === "life") return [words.lifeOrHeavier];
  const length = words.duration(term.months);
  const central = term.months ? (term.detention_only ? words.detention(length) : length) : words.noPrison;
  return [central, words.termRange(words.duration(term.low), words.duration(term.high))];
}

export function penaltyText({ kinds, min_months: low, max_months: high }) {
  const from = low > SHORTEST_PRISON ? low : 0;
  const prison = words.prison(from, from && from < high && high === LONGEST_PRISON ? 0 : high);
  const others = kinds.filter((kind) => kind !== "prison").map((kind) => words.penalty[kind]);
  if (!kinds.includes("prison")) return words.alternatives(others);
  return words.alternatives([prison, ...(from ? others : others.reverse())]);
}

export function termPanel({ term, status, charges }, card) {
  const selected = charges.filter((charge) => charge.selected).map((charge) => charge.name);
  const [central, range] = term ? termFigures(term) : [];
  return panel(
    "term",
    words.term,
    term && words.termBasis(term.cases),
    term && status === "uncertain" && h("p.aside", words.termIf(words.list(selected))),
    term ? h("p.central", h("b", central), h("span", range)) : h("p", words.noTerm),
    (term || card?.tiers.length > 0) && chart(term, card),
    term && h("p.aside", selected.length > 1 && `${words.combined} `, words.notPredicted),
  );
}

function chart(term, card) {
  const tiers = card?.tiers ?? [];
  const hasLife = term?.kind === "life" || tiers.some(reachesLife);
  const longest = Math.max(LONGEST_DETENTION, term?.high ?? 0, ...tiers.map((tier) => tier.max_months));
  const last = TICKS.find((tick) => tick >= (hasLife ? Math.max(longest, LONGEST_PRISON) : longest)) ?? longest;
  const ticks = last <= 12 ? [0, 1, 3, 6, 12].filter((tick) => tick <= last) : spaced(last);
  // A root scale, since most terms are short.
  const at = (months) => Math.sqrt(months / last) * (hasLife ? LIFE_STARTS - 0.04 : 1);

  const span = (kind, from, to) => h(`span.${kind}`, { style: { left: share(from), width: share(to - from) } });
  const track = (...marks) => h("div.track", ticks.map((tick) => span("rule", at(tick), at(tick))), marks);
  const observed = () =>
    term.kind === "life"
      ? span("band", LIFE_STARTS, 1)
      : [span("band", at(term.low), at(term.high)), span("point", at(term.months), at(term.months))];
  const tierRow = (tier) =>
    h(
      "div.tier",
      h("p", h("b", penaltyText(tier)), h("span", CHINESE, tier.when)),
      track(
        hasMonths(tier) && span("range", at(tier.min_months), at(tier.max_months)),
        reachesLife(tier) && span("range", LIFE_STARTS, 1),
      ),
    );
  const label = (text, place) => h("span", { style: { left: share(place) } }, text);
  return h(
    "div.chart",
    term && track(observed()),
    h(
      "div.axis",
      { "aria-hidden": "true" },
      ticks.map((tick) => label(words.tick(tick), at(tick))),
      hasLife && label(words.lifeTick, (LIFE_STARTS + 1) / 2 + 0.01),
    ),
    tiers.length > 0 && [h("h3.label", words.statute(card.name)), tiers.map(tierRow)],
  );
}

const hasMonths = (tier) => tier.kinds.includes("prison") || tier.kinds.includes("detention");
const reachesLife = (tier) => tier.kinds.includes("life") || tier.kinds.includes("death");

/** On a long axis the labels of 6 months and a year would touch. */
const spaced = (last) => TICKS.filter((tick) => tick <= last && (tick !== 6 || last <= 60));
