// The API's reference, drawn from its OpenAPI description.

import { byId, fill, h, panel } from "./dom.js";

const { info, paths, components } = await (await fetch("openapi.json")).json();
const nameOf = (reference) => reference.split("/").at(-1);
const isForm = (name) => name.startsWith("Body_");
const prose = (text) => text.split("`").map((part, place) => (place % 2 ? h("code", part) : part));

function type(schema) {
  if (schema.$ref) return h("a", { href: `#${nameOf(schema.$ref)}` }, nameOf(schema.$ref));
  if (schema.anyOf) return schema.anyOf.map((one, place) => [place > 0 && " or ", type(one)]);
  if (schema.enum) return schema.enum.join(" | ");
  if (schema.items) return ["list of ", type(schema.items)];
  return schema.contentMediaType ? "file" : schema.type;
}

function fields({ properties = {}, required = [] }) {
  const row = ([name, schema]) => {
    const absent = [undefined, null, ""].includes(schema.default) ? "Optional" : `Default ${JSON.stringify(schema.default)}`;
    const remarks = [schema.description, !required.includes(name) && absent].filter(Boolean).join(". ");
    return h("tr", h("th", { scope: "row" }, h("code", name)), h("td", type(schema)), h("td.aside", remarks));
  };
  return h("table", Object.entries(properties).map(row));
}

function operation(path, method, { description, parameters = [], requestBody, responses }) {
  const [[media, { schema }]] = Object.entries(requestBody?.content ?? { "": {} });
  const properties = Object.fromEntries(parameters.map((parameter) => [parameter.name, parameter.schema]));
  const answer = (status) => type(responses[status].content["application/json"].schema);
  return panel(
    "operation",
    `${method.toUpperCase()} ${path}`,
    media,
    h("p", prose(description)),
    fields(schema ? components.schemas[nameOf(schema.$ref)] : { properties, required: Object.keys(properties) }),
    h("p.aside", "Answers with ", answer(200), ", or refuses with a ", answer("4XX"), "."),
  );
}

function record([name, schema]) {
  const element = panel("record", name, null, schema.description && h("p", prose(schema.description)), fields(schema));
  return Object.assign(element, { id: name });
}

fill(
  byId("reference"),
  h("div", h("h1", "HTTP API"), h("p.aside", `${info.summary} Version ${info.version}.`)),
  Object.entries(paths).map(([path, methods]) => Object.entries(methods).map((entry) => operation(path, ...entry))),
  h("h2", "Records"),
  Object.entries(components.schemas).filter(([name]) => !isForm(name)).map(record),
);
