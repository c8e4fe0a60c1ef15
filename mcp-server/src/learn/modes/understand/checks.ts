// What can be told from a note and its source alone. A wrong refusal costs the user a retry, so each check
// fires only on what an honest note would not hold.
import type { FileFacts } from '../../../code/types.ts';
import { plural, someOf } from '../../../platform/text.ts';
import { showPath } from '../../model/paths.ts';
import type { Entry, Problem } from '../../model/run.ts';
import { CODE_SPAN, countWords } from '../../queue/text/prose.ts';
import { CODE_TOPICS, type Note, type Shape, TEXT_TOPICS } from './note.ts';

const MIN_WORDS: Record<Shape, number> = { code: 50, text: 25, short: 6, folder: 12 };
const SHOWN_NAMES = 80;
const TEST_CASE = /^(test|Test|Benchmark|Example|Fuzz)/;
const PLACEHOLDER =
  /\b(?:TODO|TBD|FIXME|XXX)\b|\b[Ll]orem ipsum\b|\b[Tt]o be (?:written|filled in|completed|documented)\b|[<[(](?:fill in|insert|describe|placeholder|your )[^>\])]*[>\])](?!\()|^\W*(?:[Pp]laceholder|[Cc]oming soon|[Tt]odo|tbd)\W*$|^[\s*-]*(?:\.{3}|…)\s*$/;
const CUT_MARK =
  /[[(](?:\.{3}|…)? ?(?:truncated|continued|rest omitted)[^\])]*[\])]\s*$|\b(?:rest|remainder) of (?:the|this) (?:file|note) (?:is )?(?:omitted|not shown)/i;
const DANGLING = /(?:\b(?:a|an|the|and|or|but|of|to|with|from|that|which|when|if|because|is|are)|[,;:([-])$/;

export function checkHeader({ sourcePath, sourceHash }: Note, entry: Entry): Problem[] {
  const bare = (path: string | undefined): string | undefined => path?.replace(/^\.\/(?=.)|\/$/g, '');
  const wrong = [
    bare(sourcePath) !== bare(entry.path) && `source_path: ${showPath(entry.path)}`,
    sourceHash !== entry.hash && `source_hash: ${entry.hash}`,
  ];
  return wrong.flatMap((line) => (line ? { kind: 'header', message: `The front matter must have \`${line}\`.` } : []));
}

export function checkSubstance(note: Note, shape: Shape): Problem[] {
  if (note.words < MIN_WORDS[shape]) {
    const message = `The note is hollow: ${plural(note.words, 'word')} of prose. Say what the source does and how, from the source itself.`;
    return [{ kind: 'hollow', message }];
  }
  const problems: Problem[] = [];
  const missing: string[] = [];
  for (const { heading, pattern, minWords } of { code: CODE_TOPICS, text: TEXT_TOPICS, short: [], folder: [] }[shape]) {
    const found = note.sections.filter((section) => pattern.test(section.heading));
    if (found.length === 0) missing.push(`## ${heading}`);
    else if (found.every(({ body }) => countWords(body) < minWords)) {
      const advice = minWords > 1 ? 'Fill it from the source.' : 'Fill it, or write "None." if that is the fact.';
      problems.push({ kind: 'hollow', line: found[0]?.line, message: `"${heading}" says nothing. ${advice}` });
    }
  }
  if (missing.length > 0) problems.push({ kind: 'missing_section', message: `Add ${missing.join(', ')}.` });
  const sentences = note.lines
    .flatMap((line) => line.toLowerCase().split(/(?<=[.!?])\s+/))
    .filter((each) => countWords(each) > 4);
  if (sentences.length >= 6 && new Set(sentences).size <= sentences.length / 2) {
    problems.push({ kind: 'hollow', message: 'Most sentences repeat another. Give each section its own facts.' });
  }
  return problems;
}

export function checkPlaceholders({ lines }: Note, source: string): Problem[] {
  return lines.flatMap((line, at) => {
    const found = PLACEHOLDER.exec(line.replace(CODE_SPAN, 'code').replace(/"[^"]*"/g, 'quotation'))?.[0].trim();
    // A note may report the source's own TODO, in a sentence.
    const isReported = found && countWords(line) > 4 && source.includes(found);
    if (!found || isReported) return [];
    return { kind: 'placeholder', line: at + 1, message: `"${found}" is a placeholder. Write the fact, or delete it.` };
  });
}

export function checkEnding({ text, lines, openFence }: Note): Problem[] {
  const cut = (line: number, sign: string): Problem[] => [
    { kind: 'truncated', line, message: `The note is cut off: ${sign}. Finish it, and end with a full sentence.` },
  ];
  if (openFence) return cut(openFence, 'this code block is never closed');
  const marked = lines.findIndex((line) => CUT_MARK.test(line));
  if (marked >= 0) return cut(marked + 1, 'this line says so');
  const at = text.trimEnd().split('\n').length;
  const last = (lines[at - 1] ?? '').trim();
  if (/^#{1,6}\s/.test(last)) return cut(at, 'it ends with a heading');
  if (/^([-*_])(\s*\1){2,}$/.test(last)) return [];
  const plain = last.replace(CODE_SPAN, '.');
  if (plain.includes('`') || DANGLING.test(plain)) return cut(at, 'the last sentence stops midway');
  const isParagraph = !/^([-*+|>]|\d+[.)])/.test(last) && !/^\s/.test(lines[at - 1] ?? '');
  return isParagraph && /\p{sc=Latin}$/u.test(plain) && countWords(plain) > 3
    ? cut(at, 'the last sentence has no end')
    : [];
}

/** What a note must name. Methods belong to their type's entry, and a test file's cases are nobody's interface. */
export function exportsOf({ kind }: Entry, facts: FileFacts | null, from = 1, to = Infinity): string[] {
  const names = (facts?.symbols ?? [])
    .filter(
      ({ exported, parent, name, nameLine }) =>
        exported && !parent && name !== 'default' && nameLine >= from && nameLine <= to,
    )
    .map(({ name }) => name);
  return [...new Set(names)].filter((name) => name !== '_' && !(kind === 'test' && TEST_CASE.test(name)));
}

export function wordsIn(text: string): Set<string> {
  return new Set(text.match(/[\p{L}\p{N}\p{M}_$]+/gu));
}

export function checkExports({ lines, text }: Note, names: string[]): Problem[] {
  // A name that shows only in the note's title, as part of the path, is not explained.
  const titleAt = lines.findIndex((line) => line.startsWith('# '));
  const start = lines.findIndex((line) => line !== '');
  const body = text
    .split('\n')
    .filter((_, at) => at >= start && at !== titleAt)
    .join('\n')
    .replaceAll('\\_', '_');
  const said = wordsIn(body);
  const missing = names.filter((name) => (/^[\w$]+$/.test(name) ? !said.has(name) : !body.includes(name)));
  if (missing.length === 0) return [];
  const message = `${plural(missing.length, 'export is', 'exports are')} not mentioned: ${someOf(missing, SHOWN_NAMES)}. Name each and say what it is for.`;
  return [{ kind: 'missing_export', message }];
}
