import type { Root } from 'mdast';
import { fromMarkdown, type Options } from 'mdast-util-from-markdown';
import { frontmatterFromMarkdown } from 'mdast-util-frontmatter';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { mdxFromMarkdown } from 'mdast-util-mdx';
import { frontmatter } from 'micromark-extension-frontmatter';
import { gfm } from 'micromark-extension-gfm';
import { mdxjs } from 'micromark-extension-mdxjs';
import { Refusal } from '../../../../platform/errors.ts';
import type { Dialect } from './dialect.ts';
import { parseInPieces } from './pieces.ts';

export class MarkdownError extends Refusal {
  constructor(
    readonly line: number,
    readonly problem: string,
  ) {
    super(`line ${line}: ${problem}`);
  }
}

// Site generators add syntax that the parser does not know. It is swapped for syntax of the same length that the
// parser does know, marked with Unicode noncharacters, so every position stays true and `unmask` gives the text back.
// A marker line such as `:::tip Title` becomes a heading: a line of its own, with inline content.
const MARKERS = [':::', '!!!', '???', '===', '///', '<<<'];
const FIRST_MARK = 0xfdd0;
const BRACE = '\uFDE0';
const COMMENT = '\uFDE1';
const MARKER_LINE = /^([ \t>]*)(:::|(?:!!!|\?\?\?)(?=\+? +\w)|===(?= +")|\/\/\/(?= *$| +\w)|<<<(?= +\S))/gm;
const MDX_MARKER_LINE = /^([ \t>]*)(:::)/gm;
const ATTRIBUTES = /^([ \t>]*(?:#{1,6} .*(?=\{:? ?#)|# \uFDD0.*))\{(?=[^{}\n]*\}[ \t]*$)/gm;
const INDENTED_ADMONITION = /^[ \t]*(?:(?:!!!|\?\?\?\+?) +\w|=== +")/m;

function mask(text: string, dialect: Dialect): string {
  const marked = text.replace(
    dialect === 'mdx' ? MDX_MARKER_LINE : MARKER_LINE,
    (_, indent: string, marker: string) => `${indent}# ${String.fromCharCode(FIRST_MARK + MARKERS.indexOf(marker))}`,
  );
  return dialect === 'mdx' ? marked.replace(ATTRIBUTES, `$1${BRACE}`) : marked;
}

/** The text of a node as it was written. */
export function unmask(value: string): string {
  if (!/[\uFDD0-\uFDE1]/.test(value)) return value;
  return value
    .replace(/(?:# )?([\uFDD0-\uFDD5])/g, (_, mark: string) => MARKERS[mark.charCodeAt(0) - FIRST_MARK] ?? '')
    .replaceAll(BRACE, '{')
    .replace(/\{\/\*\uFDE1([\s\S]*?)\*\/\}/g, '<!--$1-->');
}

function optionsFor(text: string, dialect: Dialect): Options {
  const extensions = [gfm({ singleTilde: false }), frontmatter(['yaml', 'toml'])];
  const mdastExtensions = [gfmFromMarkdown(), frontmatterFromMarkdown(['yaml', 'toml'])];
  if (dialect === 'mdx') {
    return { extensions: [...extensions, mdxjs()], mdastExtensions: [...mdastExtensions, mdxFromMarkdown()] };
  }
  // MkDocs indents the prose of an admonition, which CommonMark would take for code.
  if (INDENTED_ADMONITION.test(text)) extensions.push({ disable: { null: ['codeIndented'] } });
  return { extensions, mdastExtensions };
}

function asMarkdownError(error: unknown): MarkdownError {
  if (error instanceof RangeError) return new MarkdownError(1, 'it is nested too deeply to parse');
  const { line, reason, message } = error as { line?: number; reason?: string; message: string };
  const problem = reason ?? message;
  return new MarkdownError(line ?? Number(/\((\d+):\d+/.exec(problem)?.[1] ?? 1), `the MDX does not parse: ${problem}`);
}

/** The syntax tree of a text with LF line ends. Throws a `MarkdownError`. */
export function parseMarkdown(text: string, dialect: Dialect): Root {
  const masked = mask(text, dialect);
  const options = optionsFor(text, dialect);
  const parse = (piece: string): Root => fromMarkdown(piece, options);
  try {
    return parseInPieces(masked, parse);
  } catch (error) {
    // Docusaurus allows HTML comments in MDX.
    const uncommented = masked.replace(/<!--((?:(?!\*\/|<!--)[\s\S])*?)-->/g, `{/*${COMMENT}$1*/}`);
    if (uncommented === masked) throw asMarkdownError(error);
    try {
      return parseInPieces(uncommented, parse);
    } catch (second) {
      throw asMarkdownError(second);
    }
  }
}
