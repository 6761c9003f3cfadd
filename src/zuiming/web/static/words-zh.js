const count = (number) => number.toLocaleString("zh");

// The server names a file's fault, and the part of a document that it used, in English.
const CAUSES = [
  ["run OCR", "这份 PDF 有的页面没有文字。如果是扫描件，请先做文字识别（OCR）。"],
  ["encrypted", "文件已加密，请另存一份不带密码的副本。"],
  ["damaged", "文件已损坏，或内容与扩展名不符。"],
  ["is RTF", "这是 RTF 文件，请另存为 .docx。"],
  ["an archive", "这是压缩包或其他类型的 Office 文件，请先解压，或改用正确的扩展名。"],
  ["not text in", "文件不是 UTF-8、GBK 或 UTF-16 编码的文本。图片请先做文字识别（OCR）。"],
  ["not valid JSON", "文件不是有效的 JSON。"],
  ["holds no cases", "文件中没有案件。"],
  ["not a header", "表格没有表头。请在第一行写上列名，把案情所在的列命名为“案情”。"],
];
const SECTIONS = {
  "the court's findings": "法院查明的事实",
  "the first court's findings": "原审认定的事实",
  "the prosecution's account": "指控的事实",
  "the account before the reasoning": "裁判理由之前的叙述",
};

function duration(months) {
  const [years, rest] = [Math.floor(months / 12), months % 12];
  return (years ? `${years}年` : "") + (rest || !years ? `${rest}个月` : "");
}

function article(number) {
  const [main, insertion] = number.split("-");
  return `第${main}条${insertion ? `之${"一二三四五六七八九十"[insertion - 1]}` : ""}`;
}

export default {
  code: "zh-Hans",
  otherLanguage: { name: "English", code: "en" },
  tagline: "从案情到罪名",
  staysHere: "案情不离开本机",
  goesTo: (host) => `案情只发送至 ${host}`,
  disclaimer: "本工具仅供研究参考，不构成法律意见。请对照现行法律和案卷核实每项结果。",

  headline: "这些事实，可能构成什么罪？",
  lede: "查看可能的罪名与法条、指向各罪名的原文，以及同类案件的判决结果。",
  facts: "案件事实",
  placeholder: "粘贴案情、起诉书或整份判决书。用日常说法描述也可以。",
  analyse: "分析",
  browse: "打开文件",
  shortcut: "Ctrl + Enter，或将文件拖入本页",
  dropHere: "松开即可分析文件",
  examplesTitle: "试试虚构案例",
  examples: {
    snatching: "飞车夺包",
    driving: "酒后驾车",
    embezzling: "截留货款",
    cards: "出售银行卡",
    everyday: "日常说法",
  },
  filesTitle: "文件",
  documentsHelp: "Word、PDF、网页或文本：自动找出事实部分并分析。",
  sheetsHelp: "Excel、CSV 或 JSON Lines：逐行分析，返回一份带结果的表格。",

  status: { answered: "已作答", uncertain: "不确定", out_of_scope: "超出范围", error: "失败" },
  answer: (charges) => (charges > 1 ? "最可能同时构成的罪名" : "最可能的罪名"),
  uncertainTitle: "无法确定，以下仅为待排查的罪名",
  noFitTitle: "未找到明显相符的罪名",
  noFitHelp: "所述行为可能不构成犯罪，也可能是描述过于简略。以下只是最接近的罪名。",
  outOfScopeTitle: "这段文字不像刑事案件的事实",
  outOfScopeHelp: "请用中文写明何人对何人做了什么，造成什么后果。",
  showAnyway: "仍然查看排序",
  confidence: "置信度",
  articles: "法条",
  article,
  edit: "修改案情",
  startOver: "新案件",
  print: "打印备忘录",
  list: (items) => items.join("，"),
  or: " 或 ",

  ranking: "可考虑的罪名",
  assumesConviction: "概率以有罪判决为前提",
  selected: "预测",
  contrast: "区分要点",
  versus: "与",
  defendants: "各被告人的预测罪名",
  verdict: "法院的判决",
  acquitted: "无罪",
  suspended: "缓刑",

  evidence: "案情中的依据",
  evidenceFor: "标出的文字指向",
  noEvidence: "没有哪段文字单独指向该罪名。",
  sectionUsed: (section) => `仅分析了文书中${SECTIONS[section] ?? section}。`,

  card: "罪名说明",
  modelWritten: "由模型撰写的概要，并非法条原文",
  citation: (citation) => citation,
  since: (day) => `自${day}起适用`,
  elements: "构成要件",
  penalties: "法定刑",
  neighbours: "易混罪名",

  term: "同类案件的刑期",
  termShort: "估算刑期",
  termBasis: (cases) => `据该罪名的 ${count(cases)} 个案件估算`,
  termIf: (charges) => `如以${charges}定罪：`,
  termRange: (low, high) => `80%区间：${low === high ? low : `${low}至${high}`}`,
  detention: (length) => `拘役${length}`,
  lifeOrHeavier: "无期徒刑或更重",
  noPrison: "无监禁刑",
  noTerm: "同类案件太少，无法给出刑期。",
  notPredicted: "不预测缓刑和罚金。",
  combined: "数罪依刑法第69条并罚。",
  statute: (charge) => `${charge}的法定刑`,
  duration,
  tick: (months) => (months % 12 ? `${months}个月` : months ? `${months / 12}年` : "0"),
  lifeTick: "无期",
  penalty: { fine: "罚金", surveillance: "管制", detention: "拘役", life: "无期徒刑", death: "死刑" },
  prison(low, high) {
    if (low === high) return `${duration(low)}有期徒刑`;
    return `${low ? `${duration(low)}以上` : ""}${high ? `${duration(high)}以下` : ""}有期徒刑`;
  },
  alternatives: (parts) => new Intl.ListFormat("zh", { type: "disjunction" }).format(parts),

  similar: "相似案例",
  similarFrom: (cases) => `来自案例库的 ${count(cases)} 个案件`,
  similarity: "相似度",
  noSimilar: "案例库中没有相似的案件。",
  noLibrary: "启动时指定案例库，即可在此查看相似案例：",
  noOutcome: "未记录罪名",
  noSentence: "未记录刑期",
  readAll: "阅读全文",
  readLess: "收起",

  working: "正在分析表格",
  rowsDone: (rows) => `已分析 ${count(rows)} 行`,
  finished: "表格已生成",
  commonest: "最常见的首位罪名",
  download: "下载",
  cancel: "取消",
  proceed: "继续",

  tokenTitle: "此服务需要令牌",
  tokenHelp: "请输入启动服务时设定的令牌。",
  tokenWrong: "令牌不正确，请重试。",
  cause: (detail) => CAUSES.find(([sign]) => detail.includes(sign))?.[1] ?? detail,
  problems: {
    empty: "请先输入案情。",
    unreachable: "服务没有响应。zuiming serve 是否仍在运行？",
    unauthorised: "此服务需要令牌。",
    too_large: "内容超出本页的大小限制。",
    busy: "服务正忙，请稍后重试。",
    column: "案情在哪一列？",
    one_file: "请每次拖入一个文件。",
    other: "无法分析。",
  },
};
