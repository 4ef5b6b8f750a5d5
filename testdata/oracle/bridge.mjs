// Reads cases from standard input, one a line, and prints each with the
// reference implementation's answer. ../README.md has the format.
import { createInterface } from "node:readline";
import { once } from "node:events";
import reference from "whatwg-url";

const getters = "href origin protocol username password host hostname port pathname search hash".split(" ");

function edit(url, [name, ...values]) {
  if (name.startsWith("params.")) {
    url.searchParams[name.slice("params.".length)](...values);
  } else if (name !== "href" || reference.URL.canParse(values[0])) {
    url[name] = values[0];
  }
}

function answered(question) {
  const { input, base, steps = [] } = question;
  const baseURL = base === undefined ? undefined : reference.parseURL(base);
  if (baseURL === null) return { ...question, want: null };

  const { url: record, validationErrors } = reference.parseURLWithValidationErrors(input, { baseURL });
  const validation = [...new Set(validationErrors)].sort();
  if (record === null) return { ...question, want: null, validation };

  const url = new reference.URL(input, base);
  for (const step of steps) edit(url, step);
  const want = Object.fromEntries(getters.map((name) => [name, url[name]]));
  return { ...question, want: { ...want, params: [...url.searchParams] }, validation };
}

for await (const line of createInterface({ input: process.stdin })) {
  if (!process.stdout.write(JSON.stringify(answered(JSON.parse(line))) + "\n")) await once(process.stdout, "drain");
}
