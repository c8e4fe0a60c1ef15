import { createRequire } from 'node:module';
import type { Node, Parser } from 'web-tree-sitter';
import { DEADLINE_MS, DeadlineExceeded, withDeadline } from '../../platform/deadline.ts';
import { Refusal } from '../../platform/errors.ts';

type Library = typeof import('web-tree-sitter');

/** A text that takes too long to parse and walk, or that nests too deeply. */
export class Unparsable extends Refusal {}

// Ordinary code takes a tenth of this.
const CHARACTERS_PER_MS = 200;

const parsers = new Map<string, Promise<Parser>>();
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
  runtime ??= loadRuntime();
  const library = await runtime;
  const file = createRequire(import.meta.url).resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${grammar}.wasm`);
  return new library.Parser().setLanguage(await library.Language.load(file));
}

function parseAndRead<Result>(parser: Parser, text: string, read: (root: Node) => Result): Result {
  const tree = parser.parse(text);
  if (!tree) throw new Error('The parser gave no tree.');
  try {
    return read(tree.rootNode);
  } finally {
    tree.delete();
  }
}

/**
 * Parses `text` and lends its tree to `read`, both under one deadline. The tree is freed when `read` returns.
 * Throws `Unparsable`, with a message that calls the text `name`.
 */
export async function withTree<Result>(
  grammar: string,
  text: string,
  read: (root: Node) => Result,
  name = 'the file',
): Promise<Result> {
  const loading = parsers.get(grammar) ?? createParser(grammar);
  parsers.set(grammar, loading);
  const parser = await loading;
  if (parsers.get(grammar) !== loading) return withTree(grammar, text, read, name);
  const ms = DEADLINE_MS + 1000 * Math.floor(text.length / CHARACTERS_PER_MS / 1000);
  try {
    return withDeadline(`Parsing ${name}`, () => parseAndRead(parser, text, read), { ms });
  } catch (error) {
    const isTooDeep = error instanceof RangeError || (error instanceof Error && error.name === 'RuntimeError');
    if (!isTooDeep && !(error instanceof DeadlineExceeded)) throw error;
    parsers.clear();
    runtime = undefined;
    throw new Unparsable(isTooDeep ? `Parsing ${name} was stopped, because it nests too deeply.` : error.message);
  }
}
