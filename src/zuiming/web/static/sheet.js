// A spreadsheet on its way through the server: progress, then the file to keep.

import { CHINESE, bar, h } from "./dom.js";
import { words } from "./language.js";

const XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

export class Sheet {
  started = false;
  #name;
  #parts = [];
  #rows = 0;
  #summary = null;
  #address = null;
  #meter = h("progress", { max: "1" });
  #count = h("p.count", { role: "status" });

  constructor(name) {
    this.#name = name;
  }

  get finished() {
    return this.#summary !== null;
  }

  take(event) {
    this.started = true;
    if (event.event === "progress") {
      this.#rows = event.rows;
      if (event.share) this.#meter.value = event.share;
      this.#count.textContent = words.rowsDone(this.#rows);
    } else if (event.event === "part") {
      this.#parts.push(Uint8Array.from(atob(event.content), (character) => character.charCodeAt(0)));
    } else {
      this.#summary = event;
      this.#address = URL.createObjectURL(new Blob(this.#parts.splice(0), { type: XLSX }));
    }
  }

  discard() {
    URL.revokeObjectURL(this.#address);
  }

  view(leave) {
    this.#count.textContent = words.rowsDone(this.#rows);
    this.#meter.setAttribute("aria-label", words.working);
    const heading = [
      h("p.file-name", this.#name),
      h("h1", { tabindex: "-1" }, this.finished ? words.finished : words.working),
      this.#count,
    ];
    if (!this.finished) return [heading, this.#meter, h("div.toolbar", h("button", { onclick: leave }, words.cancel))];

    const { statuses, charges } = this.#summary;
    const download = `${this.#name.replace(/\.[^.]*(\.gz)?$/, "")}-zuiming.xlsx`;
    const status = ([name, label]) =>
      h(`div.${name}`, h("dt.label.state", label), h("dd", (statuses[name] ?? 0).toLocaleString(words.code)));
    const charge = ([name, rows]) =>
      h("li", h("span", CHINESE, name), bar(rows / charges[0][1]), h("span.number", rows.toLocaleString(words.code)));
    return [
      heading,
      h("dl.statuses", Object.entries(words.status).map(status)),
      charges.length > 0 && [h("h2.label", words.commonest), h("ol.commonest", charges.map(charge))],
      h(
        "div.toolbar",
        h("a.button.primary", { id: "download", href: this.#address, download }, `${words.download} ${download}`),
        h("button", { onclick: leave }, words.startOver),
      ),
    ];
  }
}
