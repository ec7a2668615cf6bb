// A node:test reporter that writes what bdd reads, in the shape of Jest's report.
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { inspect } from "node:util";

const toPath = (url) => fileURLToPath(url);

export default async function* report(events) {
  const files = new Map();
  const failures = new Map();
  const fileOf = (name) => {
    if (!files.has(name)) {
      const file = { name, message: "", assertionResults: [], unfinished: 0 };
      files.set(name, { ...file, titles: [], stderr: "" });
    }
    return files.get(name);
  };
  for await (const { type, data } of events) {
    if (!data?.file) continue;
    const file = fileOf(resolve(data.file.replace(/^file:.*/, toPath)));
    // Node reports a file as a test when it fails as a whole, or holds no test.
    const whole = data.nesting === 0 && resolve(data.name ?? "") === file.name;
    if (type === "test:stderr") {
      file.stderr += data.message;
    } else if (type === "test:enqueue" && !whole) {
      file.unfinished++;
    } else if (type === "test:start") {
      file.titles[data.nesting] = data.name;
    } else if (whole && type === "test:fail") {
      failures.set(file, data.details.error);
    } else if (!whole && (type === "test:pass" || type === "test:fail")) {
      file.unfinished--;
      const { error, type: kind } = data.details;
      if (error ? error.failureType === "subtestsFailed" : kind === "suite") {
        continue;
      }
      const cause = error?.cause ?? error;
      const ran = data.skip === undefined && data.todo === undefined;
      file.assertionResults.push({
        fullName: [...file.titles.slice(0, data.nesting), data.name].join(" "),
        status: !ran ? "pending" : error ? "failed" : "passed",
        failureMessages: error ? [cause.stack ?? inspect(cause)] : [],
        location: { line: data.line },
      });
    }
  }
  // A file that does not load says why. One that dies may not have sent its tests yet.
  for (const [file, { signal, message }] of failures) {
    if (signal || (!file.stderr && !file.assertionResults.length)) {
      file.unfinished++;
    } else {
      file.message = file.stderr || message;
    }
  }
  yield JSON.stringify({ testResults: [...files.values()] });
}
