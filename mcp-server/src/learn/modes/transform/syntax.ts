// Whether a target parses, by the strictest parser at hand for its type.

import { createRequire } from 'node:module';
import type { Loader, TransformFailure } from 'esbuild';
import { extensionOf } from '../../../code/files/language-names.ts';
import { isAnalysed, type SyntaxNode, Unparsable, withSyntaxTree } from '../../../code/index.ts';
import { withTree } from '../../../code/parse/grammar.ts';
import { describeError } from '../../../platform/errors.ts';
import { FrontMatterError, parseFrontMatter } from '../../../platform/front-matter.ts';
import { lineAt, oneLine, truncate } from '../../../platform/text.ts';
import { askCompiler, type SyntaxFault } from './compilers.ts';

/** A fault that is not `certain` is one parser's doubt: it refuses nothing, and the master is told of it. */
export interface SyntaxFinding extends SyntaxFault {
  certain: boolean;
}

type Parser = (text: string, path: string) => Promise<(SyntaxFault & { certain?: boolean }) | undefined>;

const UNEXPECTED = 'a syntax error';
const STRING_OR_COMMENT = /("(?:[^"\\\n]|\\.)*")|\/\/.*|\/\*[\s\S]*?\*\//g;
const STRING_OR_LAST_COMMA = /("(?:[^"\\\n]|\\.)*")|,(?=\s*[\]}])/g;

function firstError(node: SyntaxNode): SyntaxNode {
  const child = node.children.find(({ hasError }) => hasError);
  return child ? firstError(child) : node;
}

/** The brackets in the parts of a tree that have an error. All other parts are whole, and so balanced. */
function bracketsIn(node: SyntaxNode): string {
  if (node.childCount === 0) return node.isNamed || node.isMissing ? '' : node.type;
  return node.hasError ? node.children.map(bracketsIn).join('') : '';
}

function doubtOf(root: SyntaxNode): { line: number; isUnbalanced: boolean } | undefined {
  if (!root.hasError) return undefined;
  const brackets = bracketsIn(root);
  const isUnbalanced = ['()', '[]', '{}'].some(
    (pair) => brackets.split(pair.charAt(0)).length !== brackets.split(pair.charAt(1)).length,
  );
  return { line: firstError(root).startPosition.row + 1, isUnbalanced };
}

/**
 * A tree-sitter grammar lags behind its language, so its error counts only if the language's own parser agrees.
 * Where that cannot say, an unmatched bracket decides, since no new syntax brings one.
 */
const treeSitter =
  (grammar?: string): Parser =>
  async (text, path) => {
    const doubt = await (grammar ? withTree(grammar, text, doubtOf, path) : withSyntaxTree(path, text, doubtOf));
    const answer = doubt ? await askCompiler(path, text) : 'valid';
    if (!doubt || answer === 'valid') return undefined;
    // In shell, a `case` pattern ends in a bracket that nothing opened.
    const certain = doubt.isUnbalanced && grammar !== 'bash';
    return answer ?? { line: doubt.line, cause: certain ? 'a bracket has no partner' : UNEXPECTED, certain };
  };

// The tree-sitter grammars refuse some valid TypeScript, and esbuild also says what it expected.
const script =
  (loader: Loader): Parser =>
  async (text, path) => {
    if (/\.d\.[cm]?ts$/.test(path)) return treeSitter()(text, path);
    const esbuild: typeof import('esbuild') = createRequire(import.meta.url)('esbuild');
    try {
      await esbuild.transform(text, { loader, logLevel: 'silent' });
      return undefined;
    } catch (error) {
      const [first] = (error as Partial<TransformFailure>).errors ?? [];
      if (!first) throw error;
      return { line: first.location?.line ?? 1, cause: first.text };
    }
  };

const json: Parser = async (text, path) => {
  const blank = (all: string, string?: string): string => string ?? all.replace(/./g, ' ');
  const takesComments = /\.jsonc$|(^|\/)([tj]sconfig[^/]*|deno|\.eslintrc)\.json$/.test(path);
  try {
    JSON.parse(takesComments ? text.replace(STRING_OR_COMMENT, blank).replace(STRING_OR_LAST_COMMA, blank) : text);
    return undefined;
  } catch (error) {
    const cause = describeError(error);
    const position = /position (\d+)/.exec(cause)?.[1] ?? (/end of JSON/.test(cause) ? text.trimEnd().length : 0);
    return { line: lineAt(text, Number(position)), cause };
  }
};

const yaml: Parser = async (text) => {
  const [error] = (await import('yaml')).parseAllDocuments(text, { logLevel: 'silent' }).flatMap((each) => each.errors);
  return error && { line: error.linePos?.[0].line ?? 1, cause: error.message.replace(/ at line \d+[\s\S]*/, '') };
};

const toml: Parser = async (text) => {
  const { parse, TomlError } = await import('smol-toml');
  try {
    parse(text, { integersAsBigInt: true });
    return undefined;
  } catch (error) {
    if (error instanceof TomlError) return { line: error.line, cause: error.message.split('\n')[0] ?? UNEXPECTED };
    throw error;
  }
};

const frontMatter: Parser = async (text) => {
  try {
    parseFrontMatter(text);
    return undefined;
  } catch (error) {
    if (error instanceof FrontMatterError) return { line: error.line, cause: error.problem };
    throw error;
  }
};

const PARSERS: [extensions: string, parser: Parser][] = [
  ['ts mts cts', script('ts')],
  ['tsx', script('tsx')],
  ['js jsx mjs cjs', script('jsx')],
  ['json jsonc', json],
  ['yaml yml', yaml],
  ['toml', toml],
  ['md mdx markdown', frontMatter],
  ['cs', treeSitter('c-sharp')],
  ['php', treeSitter('php')],
  ['rb', treeSitter('ruby')],
  ['sh bash', treeSitter('bash')],
];

function parserFor(path: string): Parser | undefined {
  const own = PARSERS.find(([extensions]) => extensions.split(' ').includes(extensionOf(path)))?.[1];
  return own ?? (isAnalysed(path) ? treeSitter() : undefined);
}

export function canParse(path: string): boolean {
  return parserFor(path) !== undefined;
}

export async function findSyntaxFault(path: string, text: string): Promise<SyntaxFinding | undefined> {
  try {
    const fault = await parserFor(path)?.(text, path);
    return fault && { certain: true, ...fault, cause: truncate(oneLine(fault.cause), 200) };
  } catch (error) {
    if (error instanceof Unparsable) return { line: 1, cause: error.message, certain: false };
    throw error;
  }
}
