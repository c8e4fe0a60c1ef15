import { createRequire } from 'node:module';
import type { Node, Parser } from 'web-tree-sitter';
import { DEADLINE_MS, DeadlineExceeded, withDeadline } from '../../platform/deadline.ts';
import { Refusal } from '../../platform/errors.ts';
import { sum } from '../../platform/numbers.ts';

type Library = typeof import('web-tree-sitter');

/** A text that takes too long to parse and walk, or that nests too deeply. */
export class Unparsable extends Refusal {}

// Ordinary code takes a tenth of this.
const CHARACTERS_PER_MS = 200;

let parsers = new Map<string, Promise<Parser>>();
let runtime: Promise<Library> | undefined;

async function loadRuntime(): Promise<Library> {
  const load = createRequire(import.meta.url);
  // A runtime that was stopped part-way may have damaged its own memory, so each load is a fresh copy.
  delete load.cache[load.resolve('web-tree-sitter')];
  const library: Library = load('web-tree-sitter');
  await library.Parser.init();
  return library;
}

async function createParser(grammar: string): Promise<Parser> {
  // If its event loop runs empty during the load, Node later stands still until V8 has optimised the whole grammar.
  const keepAlive = setInterval(() => {}, DEADLINE_MS);
  try {
    runtime ??= loadRuntime();
    const library = await runtime;
    const file = createRequire(import.meta.url).resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${grammar}.wasm`);
    return new library.Parser().setLanguage(await library.Language.load(file));
  } finally {
    clearInterval(keepAlive);
  }
}

/** Parses `text` and lends its tree to `read`. The tree is freed when `read` returns. */
export type Parse = <Result>(grammar: string, text: string, read: (root: Node) => Result) => Result;

function parseWith(loaded: Map<string, Parser>): Parse {
  return (grammar, text, read) => {
    const tree = loaded.get(grammar)?.parse(text);
    if (!tree) throw new Error('The parser gave no tree.');
    try {
      return read(tree.rootNode);
    } finally {
      tree.delete();
    }
  };
}

/**
 * Lets `work` parse `texts`, all under one deadline. Throws `Unparsable`, with a message that calls them `name`.
 */
export async function withParsers<Result>(
  texts: { grammar: string; text: string }[],
  work: (parse: Parse) => Result,
  name: string,
): Promise<Result> {
  const loaded = new Map<string, Parser>();
  const own = parsers;
  for (const grammar of new Set(texts.map((each) => each.grammar))) {
    const loading = own.get(grammar) ?? createParser(grammar);
    own.set(grammar, loading);
    loaded.set(grammar, await loading);
  }
  if (own !== parsers) return withParsers(texts, work, name);
  const ms = DEADLINE_MS + 1000 * Math.floor(sum(texts, ({ text }) => text.length) / CHARACTERS_PER_MS / 1000);
  try {
    return withDeadline(`Parsing ${name}`, () => work(parseWith(loaded)), { ms });
  } catch (error) {
    const isTooDeep = error instanceof RangeError || (error instanceof Error && error.name === 'RuntimeError');
    if (!isTooDeep && !(error instanceof DeadlineExceeded)) throw error;
    parsers = new Map();
    runtime = undefined;
    throw new Unparsable(isTooDeep ? `Parsing ${name} was stopped, because it nests too deeply.` : error.message);
  }
}

/** As `withParsers`, for one text. */
export function withTree<Result>(
  grammar: string,
  text: string,
  read: (root: Node) => Result,
  name = 'the file',
): Promise<Result> {
  return withParsers([{ grammar, text }], (parse) => parse(grammar, text, read), name);
}
