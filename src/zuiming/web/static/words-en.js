const count = (number, unit) => `${number.toLocaleString("en")} ${unit}${number === 1 ? "" : "s"}`;

function duration(months) {
  const [years, rest] = [Math.floor(months / 12), months % 12];
  return [years && count(years, "year"), (rest || !years) && count(rest, "month")].filter(Boolean).join(" ");
}

export default {
  code: "en",
  otherLanguage: { name: "中文", code: "zh-Hans" },
  tagline: "Charges from the facts",
  staysHere: "Stays on this computer",
  goesTo: (host) => `Cases go only to ${host}`,
  disclaimer: "An aid to research, not legal advice. Check every result against the law in force and the case file.",

  headline: "Which charges do these facts support?",
  lede: "See the likely charges under China's Criminal Law, the words that point to each, and how like cases ended.",
  facts: "Facts of the case",
  placeholder: "Paste the facts, an indictment or a whole judgment, in Chinese. Everyday words will do.",
  analyse: "Analyse",
  browse: "Open a file",
  shortcut: "Ctrl + Enter, or drop a file anywhere",
  dropHere: "Drop the file to analyse it",
  examplesTitle: "Try an invented case",
  examples: {
    snatching: "A snatched bag",
    driving: "Drunk driving",
    embezzling: "Company money",
    cards: "Sold bank cards",
    everyday: "In everyday words",
  },
  filesTitle: "Files",
  documentsHelp: "Word, PDF, web page or text: the facts are found and analysed.",
  sheetsHelp: "Excel, CSV or JSON Lines: you get a spreadsheet back, with an answer in each row.",

  status: { answered: "Answered", uncertain: "Uncertain", out_of_scope: "Out of scope", error: "Failed" },
  answer: (charges) => (charges > 1 ? "Most likely charges, together" : "Most likely charge"),
  uncertainTitle: "No firm answer: read this as a shortlist",
  noFitTitle: "No charge fits these facts well",
  noFitHelp: "They may describe no crime, or say too little. The charges below are only the nearest.",
  outOfScopeTitle: "This does not read as the facts of a criminal case",
  outOfScopeHelp: "Describe in Chinese who did what to whom, and with what result.",
  showAnyway: "Show the ranking anyway",
  confidence: "Confidence",
  articles: "Articles",
  article: (number) => `Art.\u00a0${number}`,
  edit: "Edit facts",
  startOver: "New case",
  print: "Print memo",
  list: (items) => items.join(", "),
  or: " or ",

  ranking: "Charges to consider",
  assumesConviction: "Assuming a conviction",
  selected: "Predicted",
  contrast: "What tells them apart",
  versus: "or",
  defendants: "Predicted for each defendant",
  verdict: "What the court decided",
  acquitted: "Acquitted",
  suspended: "suspended",

  evidence: "Evidence in the facts",
  evidenceFor: "Words that point to ",
  noEvidence: "No phrase points to this charge on its own.",
  sectionUsed: (section) => `Only ${section} went into the result.`,

  card: "About the charge",
  modelWritten: "Model-written summary, not the statute's text",
  citation: (citation) =>
    citation
      .replace("刑法", "Criminal Law ")
      .replace(/第(\d+)条/g, "Art. $1")
      .replace(/之([一二三四五六七八九十])/g, (_, numeral) => `-${"一二三四五六七八九十".indexOf(numeral) + 1}`)
      .replace(/第(\d+)款/g, "($1)")
      .replaceAll("、", ", "),
  since: (day) => `applies from ${day}`,
  elements: "Elements",
  penalties: "Penalties",
  neighbours: "Not to be confused with",

  term: "Term in like cases",
  termShort: "Estimated term",
  termBasis: (cases) => `Estimated from ${count(cases, "case")} of this charge`,
  termIf: (charges) => `If the conviction is for ${charges}:`,
  termRange: (low, high) => `80% range: ${low === high ? low : `${low} to ${high}`}`,
  detention: (length) => `${length} of detention (拘役)`,
  lifeOrHeavier: "Life or heavier",
  noPrison: "No prison term",
  noTerm: "There are too few past cases to give a term.",
  notPredicted: "Suspension and fines are not predicted.",
  combined: "Several offences are punished together under Article 69.",
  statute: (charge) => `The statute's range for ${charge}`,
  duration,
  tick: (months) => (months % 12 ? `${months} mo` : months ? `${months / 12} yr` : "0"),
  lifeTick: "Life",
  penalty: { fine: "a fine", surveillance: "surveillance", detention: "detention", life: "Life", death: "Death" },
  prison(low, high) {
    if (low === high) return duration(low);
    if (!low) return `up to ${duration(high)}`;
    return high ? `${duration(low)} to ${duration(high)}` : `at least ${duration(low)}`;
  },
  alternatives: (parts) => new Intl.ListFormat("en-GB", { type: "disjunction" }).format(parts).toLowerCase(),

  similar: "Similar cases",
  similarFrom: (cases) => `From your library of ${count(cases, "case")}`,
  similarity: "Similarity",
  noSimilar: "No case in the library resembles this one.",
  noLibrary: "To see like cases here, start the server with a case library: ",
  noOutcome: "No charge recorded",
  noSentence: "No term recorded",
  readAll: "Read in full",
  readLess: "Show less",

  working: "Analysing the spreadsheet",
  rowsDone: (rows) => `${count(rows, "row")} analysed`,
  finished: "Your spreadsheet is ready",
  commonest: "Commonest first charges",
  download: "Download",
  cancel: "Cancel",
  proceed: "Continue",

  tokenTitle: "This server needs a token",
  tokenHelp: "Enter the token that it was started with.",
  tokenWrong: "That token was refused. Try again.",
  cause: (detail) => detail.replace(/^the\b/, "The"),
  problems: {
    empty: "Enter the facts first.",
    unreachable: "The server does not answer. Is zuiming serve still running?",
    unauthorised: "This server needs its token.",
    too_large: "That is too large for this page.",
    busy: "The server is busy. Try again in a moment.",
    column: "Which column holds the facts?",
    one_file: "Drop one file at a time.",
    other: "That could not be analysed.",
  },
};
