// Calls a student's JavaScript function. A shape is a type, such as ["list", ["int"]].
"use strict";
const fs = require("fs");
const { parse, stringify } = JSON;

// Node has no dup2, but a file that is opened takes the lowest free descriptor.
const channel = fs.openSync("/proc/self/fd/1", "w");
fs.closeSync(1);
fs.openSync("/proc/self/fd/2", "w");
const lines = fs.readFileSync(0, "utf8").split("\n").filter((line) => line.trim());
process.mainModule = undefined; // their own `if (require.main === module)` is not for us

const LONG_INTEGER = /(?<![\d.])\d{16,}(?![\d.eE])/;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
const MARK = "\ud800"; // no test holds half of a surrogate pair

function readArguments(shapes) {
  const plain = () => lines.map((line) => parse(line));
  if (!lines.some((line) => LONG_INTEGER.test(line))) return plain();
  let unsafe = false;
  const exact = (value, shape) => {
    const [kind, ...items] = shape;
    if (typeof value === "string" && value[0] === MARK) {
      if (kind === "float" || items[0]?.[0] === "float") return Number(value.slice(1));
      unsafe ||= !Number.isSafeInteger(Number(value.slice(1)));
      return BigInt(value.slice(1));
    }
    if (value === null || typeof value !== "object") return value;
    if (kind === "optional") return exact(value, items[0]);
    for (const key of Object.keys(value)) value[key] = exact(value[key], (kind === "tuple" ? items[key] : items.at(-1)) ?? shape);
    return value;
  };
  const mark = (token) => (/^-?\d+$/.test(token) ? `"${MARK}${token}"` : token);
  const values = lines.map((line, at) => exact(parse(line.replace(STRING_OR_NUMBER, mark)), shapes[at]));
  return unsafe ? values : plain();
}

module.exports = ({ shapes, countsIntegers, anyOrder, head }, finders, findClass, names) => {
  const values = readArguments(shapes);
  lines.length = 0;
  let returned = false;
  let inexact = false;

  const encode = (value) => {
    if (value === null || value === undefined) return "null";
    if (typeof value === "number" && Number.isInteger(value) && !Number.isSafeInteger(value)) {
      inexact = true;
      return BigInt(value).toString();
    }
    if (["number", "bigint", "boolean"].includes(typeof value)) return String(value);
    if (typeof value === "string") return stringify(value);
    if (Array.isArray(value) || ArrayBuffer.isView(value) || (anyOrder && value instanceof Set)) {
      const items = Array.from(value);
      return items.every(Number.isSafeInteger) ? stringify(items) : `[${items.map(encode).join(",")}]`;
    }
    if (value instanceof Map || Object.prototype.toString.call(value) === "[object Object]") {
      const entries = value instanceof Map ? [...value] : Object.entries(value);
      return `{${entries.map(([key, item]) => `${stringify(String(key))}:${encode(item)}`).join(",")}}`;
    }
    return fail("TypeError", `A result cannot hold a ${value.constructor?.name ?? typeof value}.`);
  };

  const fail = (kind, message) => {
    fs.writeSync(2, `\n${kind}: ${message}\n`);
    process.exit(1);
  };

  const find = () => {
    const Solution = findClass();
    const method = names.find((name) => typeof (Solution?.prototype?.[name] ?? Solution?.[name]) === "function");
    if (method) return (...given) => (Solution.prototype?.[method] ? new Solution() : Solution)[method](...given);
    const found = finders.map((finder) => finder()).find((it) => typeof it === "function");
    return found ?? fail("ReferenceError", `The function is missing. Define it at the top level as: ${head}`);
  };

  process.on("exit", (code) => {
    if (!returned && !code) fail("Error", "The program ended before the function returned.");
  });
  process.nextTick(() => {
    const text = encode(find()(...values));
    if (inexact && countsIntegers) fs.writeSync(2, "\nThe result holds a Number past 2**53, which may have lost digits. Use BigInt.\n");
    fs.writeFileSync(channel, `${text}\n`);
    returned = true;
    process.exit(0);
  });
};
