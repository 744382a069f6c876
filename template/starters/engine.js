// @ts-check
// A starter engine for generic-shim. A word is an optional prefix, one or more roots and an optional
// suffix, all from lexicon.txt. Replace load and parse with calls to your own parser.

/** @typedef {{kind: string, id: string, form: string}} Morph */

/**
 * @param {string} path
 * @returns {Promise<Morph[]>}
 */
async function load(path) {
  const { readFile } = await import("node:fs/promises");
  return (await readFile(path, "utf8")).split("\n").flatMap((line, index) => {
    const [kind, id, form, ...surplus] = line.trim().split(/\s+/);
    if (!kind || kind.startsWith("#")) return [];
    if (!form || surplus.length > 0 || !["prefix", "root", "suffix"].includes(kind)) {
      throw new Error(`${path}: line ${index + 1}: write prefix, root or suffix, then an id and a form, in UTF-8`);
    }
    return [{ kind, id, form }];
  });
}

/**
 * Returns the analyses of rest that continue the morphs found so far.
 * @param {Morph[]} lexicon
 * @param {number} maxRoots
 * @param {string} rest
 * @param {Morph[]} found
 * @returns {Morph[][]}
 */
function parse(lexicon, maxRoots, rest, found) {
  const roots = found.filter((morph) => morph.kind === "root").length;
  if (rest === "") return roots > 0 ? [found] : [];
  return lexicon.flatMap((morph) => {
    const fits = { prefix: found.length === 0, root: roots < maxRoots, suffix: roots > 0 && rest === morph.form };
    if (!rest.startsWith(morph.form) || !fits[morph.kind]) return [];
    return parse(lexicon, maxRoots, rest.slice(morph.form.length), [...found, morph]);
  });
}

/** @returns {Promise<void>} */
async function main() {
  const { createInterface } = await import("node:readline");
  /** @type {Morph[]} */
  let lexicon = [];
  let maxRoots = 0;
  for await (const line of createInterface({ input: process.stdin })) {
    const request = JSON.parse(line);
    /** @type {object} */
    let reply;
    if (request.op === "parse") {
      // The form has boundaries; the shim renders the shape from it.
      const analyses = parse(lexicon, maxRoots, request.word, []).map((morphs) => ({
        morphs: morphs.map((morph) => morph.id),
        form: morphs.map((morph) => morph.form).join("+"),
      }));
      reply = { id: request.id, analyses };
    } else {
      try {
        [lexicon, maxRoots] = [await load(request.grammar), request.morpher.MaxRoots];
        reply = { protocol: 1, settings: ["MaxRoots"], reload: true };
      } catch (error) {
        reply = { error: String(error) };
      }
    }
    process.stdout.write(JSON.stringify(reply) + "\n");
  }
}

main();
