import matter from 'gray-matter';
import { type Document, isMap, parseDocument } from 'yaml';
import { Refusal } from './errors.ts';
import { toLf } from './text.ts';

export class FrontMatterError extends Refusal {
  constructor(
    readonly line: number,
    readonly problem: string,
  ) {
    super(`line ${line}: ${problem}`);
  }
}

export interface FrontMatter {
  data: Record<string, unknown>;
  /** The YAML with its comments, for an update that keeps them. */
  document: Document;
  body: string;
}

/** Reads YAML front matter; null if there is none. Nothing in it is ever evaluated. */
export function parseFrontMatter(source: string): FrontMatter | null {
  const text = toLf(source);
  if (!text.startsWith('---') || text[3] === '-') return null;
  // gray-matter would run `---js` as code, so only a bare or a YAML fence reaches it.
  if (!/^---[ \t]*(ya?ml)?[ \t]*\n/.test(text)) throw new FrontMatterError(1, 'only YAML front matter is read');
  if (!/\n---[ \t]*(\n|$)/.test(text)) {
    throw new FrontMatterError(text.trimEnd().split('\n').length, 'the front matter has no closing ---');
  }
  const file = matter(text, { engines: { yaml: () => ({}) } });
  const document: Document = parseDocument(file.matter, { logLevel: 'silent' });
  const [error] = document.errors;
  if (error) throw new FrontMatterError(error.linePos?.[0].line ?? 1, error.message.replace(/ at line \d+[\s\S]*/, ''));
  if (document.contents !== null && !isMap(document.contents)) {
    throw new FrontMatterError(2, 'the front matter is not a list of keys and values');
  }
  try {
    return { data: document.toJS() ?? {}, document, body: file.content };
  } catch (cause) {
    throw new FrontMatterError(2, cause instanceof Error ? cause.message : String(cause));
  }
}

export function formatFrontMatter(document: Document, body: string): string {
  const yaml = document.toString({ lineWidth: 0, doubleQuotedAsJSON: true, blockQuote: false });
  return `---\n${yaml.replace(/^\n+/, '')}---\n${body}`;
}
