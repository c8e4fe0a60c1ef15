// The one Markdown parser: CommonMark with GFM and front matter, and MDX on request.
import type { Nodes, Root } from 'mdast';
import { fromMarkdown, type Options } from 'mdast-util-from-markdown';
import { frontmatterFromMarkdown } from 'mdast-util-frontmatter';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { mdxFromMarkdown } from 'mdast-util-mdx';
import { frontmatter } from 'micromark-extension-frontmatter';
import { gfm } from 'micromark-extension-gfm';
import { mdxjs } from 'micromark-extension-mdxjs';
import { DEADLINE_MS, DeadlineExceeded, withDeadline } from '../../platform/deadline.ts';
import { Refusal } from '../../platform/errors.ts';
import { parseInPieces } from './pieces.ts';

const MAX_DEPTH = 200;
/** Several times what an ordinary page takes. */
const MS_PER_CHARACTER = 0.02;
const SLOW_ADVICE = 'Split its longest list, table or paragraph, and look for runs of nested brackets or marks';

export class MarkdownError extends Refusal {
  constructor(
    readonly line: number,
    readonly problem: string,
  ) {
    super(`line ${line}: ${problem}`);
  }
}

/** The page ran out of time. Reading it another way would only take as long again. */
export class SlowMarkdownError extends MarkdownError {}

export interface MarkdownSyntax {
  mdx?: boolean;
  /** Constructs of micromark to read as plain text, such as `htmlFlow` or `codeIndented`. */
  without?: string[];
}

/** Runs synchronous work on a page under a deadline that grows with its length. Throws a `SlowMarkdownError`. */
export function withPageDeadline<Result>(length: number, work: () => Result): Result {
  const ms = Math.round((DEADLINE_MS + length * MS_PER_CHARACTER) / 1000) * 1000;
  try {
    return withDeadline('reading it', work, { ms, advice: SLOW_ADVICE });
  } catch (error) {
    throw error instanceof DeadlineExceeded ? new SlowMarkdownError(1, error.message) : error;
  }
}

function optionsFor({ mdx, without = [] }: MarkdownSyntax): Options {
  return {
    extensions: [
      gfm({ singleTilde: false }),
      frontmatter(['yaml', 'toml']),
      mdx ? mdxjs() : {},
      { disable: { null: without } },
    ],
    mdastExtensions: [gfmFromMarkdown(), frontmatterFromMarkdown(['yaml', 'toml']), mdx ? mdxFromMarkdown() : []],
  };
}

/** Those who walk the tree may then recurse. */
function requireShallow(node: Nodes, depth = 0): void {
  if (depth > MAX_DEPTH) {
    throw new MarkdownError(node.position?.start.line ?? 1, `it is nested more than ${MAX_DEPTH} deep`);
  }
  if ('children' in node) for (const child of node.children) requireShallow(child, depth + 1);
}

function asMarkdownError(error: unknown): MarkdownError {
  if (error instanceof MarkdownError) return error;
  if (error instanceof RangeError) return new MarkdownError(1, 'it is nested too deeply to parse');
  const { line, reason, message } = error as { line?: number; reason?: string; message: string };
  const problem = reason ?? message;
  return new MarkdownError(line ?? Number(/\((\d+):\d+/.exec(problem)?.[1] ?? 1), `the MDX does not parse: ${problem}`);
}

/** The syntax tree of a text with LF line ends. Throws a `MarkdownError` if it is broken, too deep or too slow. */
export function parseMarkdown(text: string, syntax: MarkdownSyntax = {}): Root {
  const options = optionsFor(syntax);
  // No piece gets more than the base allowance, so one slow passage in a long page is refused as quickly as alone.
  const parse = (piece: string): Root => withPageDeadline(0, () => fromMarkdown(piece, options));
  try {
    const tree = withPageDeadline(text.length, () => parseInPieces(text, parse));
    requireShallow(tree);
    return tree;
  } catch (error) {
    throw asMarkdownError(error);
  }
}
