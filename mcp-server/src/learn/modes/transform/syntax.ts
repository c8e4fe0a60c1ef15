// Whether a target parses, by the strictest parser at hand for its type.
import { createRequire } from 'node:module';
import type { Loader, TransformFailure } from 'esbuild';
import { extensionOf } from '../../../code/files/language-names.ts';
import { isAnalysed, parseSource, type SyntaxNode } from '../../../code/index.ts';
import { withTree } from '../../../code/parse/grammar.ts';
import { describeError } from '../../../platform/errors.ts';
import { FrontMatterError, parseFrontMatter } from '../../../platform/front-matter.ts';
import { oneLine, truncate } from '../../../platform/text.ts';

export interface SyntaxFault {
  line: number;
  cause: string;
}

type Parser = (text: string, path: string) => Promise<SyntaxFault | undefined>;

const UNEXPECTED = 'a syntax error';
const STRING_OR_COMMENT = /("(?:[^"\\\n]|\\.)*")|\/\/.*|\/\*[\s\S]*?\*\//g;
const STRING_OR_LAST_COMMA = /("(?:[^"\\\n]|\\.)*")|,(?=\s*[\]}])/g;

const outlined: Parser = async (text, path) => {
  const line = (await parseSource(path, text))?.errorLine;
  return line ? { line, cause: UNEXPECTED } : undefined;
};

// The tree-sitter grammars refuse some valid TypeScript, and esbuild also says what it expected.
const script =
  (loader: Loader): Parser =>
  async (text, path) => {
    if (/\.d\.[cm]?ts$/.test(path)) return outlined(text, path);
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

function firstError(node: SyntaxNode): SyntaxNode {
  const child = node.children.find(({ hasError }) => hasError);
  return child ? firstError(child) : node;
}

const grammar =
  (name: string): Parser =>
  (text) =>
    withTree(name, text, (root) =>
      root.hasError ? { line: firstError(root).startPosition.row + 1, cause: UNEXPECTED } : undefined,
    );

const json: Parser = async (text, path) => {
  const blank = (all: string, string?: string): string => string ?? all.replace(/./g, ' ');
  const takesComments = /\.jsonc$|(^|\/)([tj]sconfig[^/]*|deno|\.eslintrc)\.json$/.test(path);
  try {
    JSON.parse(takesComments ? text.replace(STRING_OR_COMMENT, blank).replace(STRING_OR_LAST_COMMA, blank) : text);
    return undefined;
  } catch (error) {
    const cause = describeError(error);
    const position = /position (\d+)/.exec(cause)?.[1] ?? (/end of JSON/.test(cause) ? text.trimEnd().length : 0);
    return { line: text.slice(0, Number(position)).split('\n').length, cause };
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
  ['cs', grammar('c-sharp')],
  ['php', grammar('php')],
  ['rb', grammar('ruby')],
  ['sh bash', grammar('bash')],
];

function parserFor(path: string): Parser | undefined {
  const own = PARSERS.find(([extensions]) => extensions.split(' ').includes(extensionOf(path)))?.[1];
  return own ?? (isAnalysed(path) ? outlined : undefined);
}

export function canParse(path: string): boolean {
  return parserFor(path) !== undefined;
}

export async function findSyntaxFault(path: string, text: string): Promise<SyntaxFault | undefined> {
  const fault = await parserFor(path)?.(text, path);
  return fault && { ...fault, cause: truncate(oneLine(fault.cause), 200) };
}
