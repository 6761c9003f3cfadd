import chinese from "./words-zh.js";
import english from "./words-en.js";

const STORED = "zuiming-language";
const preferred = localStorage.getItem(STORED) ?? navigator.language;

/** The wording of the current language. */
export let words = preferred.startsWith("zh") ? chinese : english;

export const inChinese = () => words === chinese;

export function switchLanguage() {
  words = inChinese() ? english : chinese;
  localStorage.setItem(STORED, words.code);
}

export const dateText = (date) => date.toLocaleDateString(words.code, { dateStyle: "long" });

/** A model is never certain, so rounding never shows 100% or 0%. */
export function percent(probability) {
  if (probability > 0.99) return ">99%";
  return probability < 0.01 ? "<1%" : `${Math.round(100 * probability)}%`;
}

export function sentenceText(sentence) {
  if (!sentence) return words.noSentence;
  if (sentence.kind !== "months") return words.penalty[sentence.kind];
  return sentence.months ? words.duration(sentence.months) : words.noPrison;
}
