// Calls the student's function with the arguments on standard input, and prints its value as JSON.
// With no input, it only loads the file, and prints what went wrong in that.
// It runs inside the sandbox. judge/core/execution/tasks/functions.py reads its exit status.
"use strict";

const fs = require("fs");
const vm = require("vm");

const [CRASHED, NO_FUNCTION, NOT_JSON, NOT_LOADED] = [1, 86, 87, 88];
const MAX_LOADS = 100;
const MAX_PROMPTS = 50;
const COPY = /(?:file:\/\/)?[^\s(]*judge-copy-\d+\.[cm]js/g;

const name = process.argv.pop();
const input = fs.readFileSync(0, "utf8");
const args = input && JSON.parse(input);
const loadErrors = [];
const isModule = fs.existsSync("solution.mjs");
const { writeSync, writeFileSync } = fs;
const exit = process.reallyExit.bind(process);

function silenceStudent() {
  process.stdout.write = () => true;
  fs.writeSync = (file, ...rest) => (file === 1 ? rest[0].length : writeSync(file, ...rest));
  process.exit = () => {
    throw new Error("process.exit was called");
  };
  let prompts = 0;
  globalThis.alert = () => {};
  globalThis.prompt = () => {
    if (++prompts > MAX_PROMPTS) throw new Error("nobody is there to answer a prompt");
    return "";
  };
  process.on("uncaughtException", () => {}); // from a timer or a handler that the file has set up
}

function printError(error) {
  const lines = String(error?.stack ?? error).replace(COPY, "solution.js").split("\n");
  const own = lines.filter((line) => !/^\s+at .*(node:|judge_call)/.test(line));
  writeSync(2, own.slice(0, 20).join("\n") + "\n");
}

// A student's own trial of the function could be slow, or leave something behind.
function isSelfTest(line) {
  if (!/^console\.\w+\(.*\)\s*;?\s*(\/\/.*)?$/.test(line) || !line.includes(`${name}(`)) return false;
  try {
    return Boolean(new vm.Script(line)); // it is a whole statement
  } catch {
    return false;
  }
}

// The file need not export the function, so a copy of it is given a line that hands it out.
async function load(lines, number) {
  const text = lines.join("\n").replace(/^#!.*/, "");
  const strict = /^["']use strict["']/m.test(text) ? '"use strict"; ' : "";
  const path = `./judge-copy-${number}.${isModule ? "mjs" : "cjs"}`;
  writeFileSync(path, `${strict}globalThis.judgeEvaluate = (code) => eval(code); ${text}`);
  return isModule ? import(path) : { default: require(path) };
}

function findFunction(exported) {
  const evaluate = (code) => {
    try {
      return globalThis.judgeEvaluate(code);
    } catch {
      return undefined;
    }
  };
  const byDefault = exported.default;
  return [
    evaluate(`((owner) => owner.${name}.bind(owner))(new Solution())`),
    evaluate(`Solution.${name}.bind(Solution)`),
    evaluate(name),
    exported[name],
    byDefault?.[name],
    byDefault?.name === name && byDefault,
    byDefault && ["", "default"].includes(byDefault.name) && byDefault,
  ].find((candidate) => typeof candidate === "function");
}

// Empties the top-level statement that has thrown. Indentation tells where it begins and ends.
function dropStatement(lines, error) {
  const dropped = { error, statement: lines.join("\n") };
  loadErrors.push(dropped);
  const frames = [...String(error?.stack).matchAll(/at .*judge-copy-\d+\.[cm]js:(\d+)/g)];
  if (!frames.length) return false;
  const continues = (line) => /^([\s.})\]{]|else\b|$)/.test(line);
  let start = frames.at(-1)[1] - 1;
  let end = start + 1;
  while (start > 0 && continues(lines[start])) start--;
  while (end < lines.length && continues(lines[end])) end++;
  Object.assign(dropped, { line: start + 1, statement: lines.slice(start, end).join("\n") });
  lines.fill("", start, end);
  return true;
}

// What throws at the top level is dropped, so that the declarations after it are still made.
async function loadFunction() {
  const source = fs.readFileSync(isModule ? "solution.mjs" : "solution.js", "utf8");
  const lines = source.split("\n").map((line) => (isSelfTest(line) ? ";" : line));
  let found;
  for (let number = 0; number < MAX_LOADS; number++) {
    try {
      return findFunction(await load(lines, number)) ?? found;
    } catch (error) {
      if (!number) printError(error);
      found = findFunction({}) ?? found;
      if (!dropStatement(lines, error)) break;
    }
  }
  return found;
}

// JSON.stringify refuses a BigInt, and silently turns NaN into null and a Set into {}.
function toJson(value) {
  if (typeof value?.toJSON === "function") return toJson(value.toJSON());
  if (typeof value === "bigint") return String(value);
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return `[${Array.from(value, toJson).join(", ")}]`;
  if (Object.prototype.toString.call(value) === "[object Object]") {
    const entries = Object.entries(value).filter(([, item]) => item !== undefined);
    return `{${entries.map(([key, item]) => `${JSON.stringify(key)}: ${toJson(item)}`).join(", ")}}`;
  }
  if (value == null || Number.isFinite(value) || ["string", "boolean"].includes(typeof value)) {
    return JSON.stringify(value ?? null);
  }
  throw new TypeError(`${typeof value === "number" ? value : value.constructor?.name} has no form in JSON`);
}

function describeLoadError({ line, error }) {
  const words = String(error).split("\n")[0];
  return line ? `line ${line}: ${words}\n` : `${words}\n`;
}

function wouldHaveDefinedFunction({ statement }) {
  return new RegExp(`\\b${name}\\s*[=:]|\\bclass\\s+Solution\\b|\\b(import|require)\\b`).test(statement);
}

function finish(text) {
  fs.writeSync = writeSync;
  writeFileSync(1, text);
  return 0;
}

async function main() {
  silenceStudent();
  Error.stackTraceLimit = 1000;
  const found = await loadFunction();
  Error.stackTraceLimit = 10;
  if (!args) return finish(loadErrors.map(describeLoadError).join(""));
  if (!found) return loadErrors.some(wouldHaveDefinedFunction) ? NOT_LOADED : NO_FUNCTION;
  const value = await found(...args);
  let text;
  try {
    text = toJson(value);
  } catch (error) {
    writeSync(2, `${error.message}\n`);
    return NOT_JSON;
  }
  return finish(`${text}\n`);
}

main().then(exit, (error) => {
  printError(error);
  exit(error instanceof ReferenceError && loadErrors.length ? NOT_LOADED : CRASHED);
});
