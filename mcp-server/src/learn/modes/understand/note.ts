// The shape of a note: what it must cover, and how one is read however its headings are worded.
import { type Entry, isFolder } from '../../model/run.ts';
import { CODE_SPAN, countWords, proseLines } from '../../queue/text/prose.ts';

export interface Topic {
  heading: string;
  pattern: RegExp;
  /** The fewest words that can say something. Where one is enough, "None." is an answer. */
  minWords: number;
}

const PURPOSE = { heading: 'Purpose', pattern: /purpose|overview|responsibilit/i, minWords: 5 };
const RISKS = { heading: 'Risks', pattern: /risk|pitfall|hazard/i, minWords: 1 };
const CHANGING = { heading: 'Remaking or changing it', pattern: /remak|rebuild|recreat|chang|modif/i, minWords: 5 };
const CONTENTS = { heading: 'Contents', pattern: /content|export|entr(y|ies)|structure|data|child/i, minWords: 2 };

export const CODE_TOPICS: Topic[] = [
  PURPOSE,
  { heading: 'Exports and entry points', pattern: /export|entry.?point|public (api|interface)/i, minWords: 1 },
  { heading: 'Control flow', pattern: /flow/i, minWords: 1 },
  { heading: 'State and data', pattern: /state|data/i, minWords: 1 },
  { heading: 'Dependencies', pattern: /dependenc|import/i, minWords: 1 },
  { heading: 'Side effects', pattern: /side.?effect/i, minWords: 1 },
  { heading: 'Tests', pattern: /test/i, minWords: 1 },
  RISKS,
  { heading: 'Unknowns', pattern: /unknown|open question/i, minWords: 1 },
  CHANGING,
];
export const TEXT_TOPICS: Topic[] = [PURPOSE, CONTENTS, RISKS, CHANGING];

export type Shape = 'code' | 'text' | 'short' | 'folder';

const SHORT_LINES = 15;
const SHORT_CHARACTERS = 1000;

export function shapeOf(entry: Entry, text: string, isCode: boolean): Shape {
  if (isFolder(entry)) return 'folder';
  if (text.length <= SHORT_CHARACTERS && (text.match(/^.*\S/gm)?.length ?? 0) <= SHORT_LINES) return 'short';
  return isCode ? 'code' : 'text';
}

export interface Section {
  heading: string;
  line: number;
  /** With its subsections. A code block counts as a few words. */
  body: string;
}

export interface Note {
  text: string;
  /** Prose only: no front matter, header fields or fenced code. */
  lines: string[];
  openFence?: number;
  sourcePath?: string;
  sourceHash?: string;
  sections: Section[];
  /** Outside headings and code. */
  words: number;
}

const HEADER_FIELD = /^[\s>|*+-]*[`*_]*(source\\?_path|source\\?_hash)[`*_]*\s*[:=|][*_]*[ \t]*(.*?)[ \t|]*$/i;
const HEADING = /^ {0,3}(#{1,6})\s+(.*)/;
const LABEL = /^\*\*([^*]{3,40})\*\*[:.]?(.*)/;

function unquote(value: string): string {
  try {
    if (value.startsWith('"')) return String(JSON.parse(value));
  } catch {
    // Quoted, though not as JSON would.
  }
  return value.replace(/^(["'`])(.*)\1$/, '$2');
}

function readSections(lines: string[], raw: string[]): Section[] {
  const hasHeadings = lines.filter((line) => HEADING.test(line)).length > 1;
  const sections: Section[] = [];
  let open: { level: number; section: Section }[] = [];
  for (const [at, line] of lines.entries()) {
    const [, marks, heading] = HEADING.exec(line) ?? [];
    const [, label, rest = ''] = hasHeadings ? [] : (LABEL.exec(line) ?? []);
    const title = heading ?? label;
    if (title === undefined) {
      const isCode = line === '' && /\w/.test(raw[at] ?? '') && !/^\s*(```|~~~)/.test(raw[at] ?? '');
      for (const { section } of open) section.body += `${isCode ? 'code' : line}\n`;
      continue;
    }
    const level = marks?.length ?? 2;
    const section = { heading: title, line: at + 1, body: rest };
    open = [...open.filter((each) => each.level < level), { level, section }];
    // The title names the file, and a name such as `state_test.go` covers no topic.
    if (level > 1 || sections.length > 0 || !/[./]\w|\/$/.test(title)) sections.push(section);
  }
  return sections;
}

export function readNote(text: string): Note {
  const raw = text.split('\n');
  const fields = new Map<string, string>();
  const prose = proseLines(text);
  const lines = prose.lines.map((line, at) => {
    const [, name, value = ''] = HEADER_FIELD.exec(raw[at] ?? '') ?? [];
    const key = name?.toLowerCase().replace('\\', '');
    if (!key || fields.has(key)) return line;
    fields.set(key, unquote(value));
    return '';
  });
  const body = lines.filter((line) => !HEADING.test(line)).join('\n');
  return {
    text,
    lines,
    openFence: prose.openFence,
    sourcePath: fields.get('source_path'),
    sourceHash: fields.get('source_hash'),
    sections: readSections(lines, raw),
    words: countWords(body.replace(CODE_SPAN, ' ')),
  };
}

export function noteHeader({ path, hash }: Entry): string {
  const isPlain = /^[\w.][\w./-]*$/.test(path) && /[./]/.test(path) && /[a-z/]/i.test(path);
  return `---\nsource_path: ${isPlain ? path : JSON.stringify(path)}\nsource_hash: ${hash}\n---`;
}
