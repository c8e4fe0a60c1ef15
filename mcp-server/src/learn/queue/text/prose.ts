// The rules of prose in every mode, and the part of them that code can check.
import type { Problem } from '../../model/run.ts';

export function proseRules(targetWords: number | undefined): string {
  return `Prose:
- Start with the fact asked for. Give each sentence one requirement, decision, result or piece of evidence.
- Leave out narration of your process, filler, generic disclaimers and recaps.
- Claim no relation that the source or the manifest does not support.
- Say what is. Keep a negation where it is the technical fact, and state a boundary only where it changes what the reader does.
- Report a verification as result, evidence and consequence. State an unknown that matters with its condition and its consequence.
- ${targetWords ? `Write ${targetWords} words, within 10%.` : 'Write the shortest complete form.'}
- Spell marks, keys, commands, paths and enum values exactly.`;
}

const SENTENCE_START = String.raw`(?:^[\s>*+\-\d.]*|[.!?] +)`;
const FAULTS: [pattern: RegExp, fault: string][] = [
  [
    /\b(?:I|We)(?: have|'ve| will|'ll)? (?:now |first |then |also )?(?:read|looked|examined|analy[sz]ed|reviewed|searched|explain|describe) (?:at |through )?(?:the|this) (?:file|source|code)\b/,
    'narrates the process',
  ],
  [
    new RegExp(
      `${SENTENCE_START}(?:Let me|Let's (?:look|take|dive|explore)|I (?:will|have|am going)|I'll|Here is (?:the|my|a) (?:note|summary))\\b`,
    ),
    'narrates the process',
  ],
  [
    /\b(?:it(?: is|'s) (?:worth (?:noting|mentioning)|important to note)|needless to say|as (?:you|we) can see|I hope this helps)\b/i,
    'is filler',
  ],
  [
    /\bas an AI\b|\bthis (?:note|summary|analysis) (?:may|might) (?:be (?:incomplete|inaccurate)|contain errors)/i,
    'is a generic disclaimer',
  ],
  [
    new RegExp(`${SENTENCE_START}(?:In (?:summary|conclusion)|To (?:sum up|summari[sz]e|recap)|All in all),`),
    'starts a recap',
  ],
];

/** Each line of Markdown, with front matter and fenced code blanked. `openFence` is the line of one never closed. */
export function proseLines(markdown: string): { lines: string[]; openFence?: number } {
  const frontMatter = /^---[ \t]*\n[\s\S]*?\n---[ \t]*(?=\n|$)/.exec(markdown)?.[0] ?? '';
  let fence: { marks: string; line: number } | undefined;
  const lines = (frontMatter.replace(/[^\n]/g, '') + markdown.slice(frontMatter.length)).split('\n').map((line, at) => {
    const [, marks, rest = ''] = /^[\s>]*(?:[-*+] +|\d+[.)] +)?(`{3,}(?!.*`)|~{3,})(.*)/.exec(line) ?? [];
    if (!fence && !marks) return line;
    if (!fence) fence = { marks: marks ?? '', line: at + 1 };
    else if (marks?.startsWith(fence.marks) && rest.trim() === '') fence = undefined;
    return '';
  });
  return { lines, openFence: fence?.line };
}

export const CODE_SPAN = /(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)/g;

/** Text in a script without spaces counts a word for every two characters. */
export function countWords(text: string): number {
  const dense = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu;
  const spaced = text.replace(dense, ' ').split(/\s+/);
  return spaced.filter((word) => /[\p{L}\p{N}]/u.test(word)).length + Math.ceil((text.match(dense)?.length ?? 0) / 2);
}

/** Code and quotations are left alone, and so is a phrase that `source` itself holds. */
export function lintProse(
  markdown: string,
  { targetWords, source = '' }: { targetWords?: number; source?: string } = {},
): Problem[] {
  const { lines } = proseLines(markdown);
  const problems = lines.flatMap((line, at): Problem[] => {
    const own = /^\s*>/.test(line) ? '' : line.replace(CODE_SPAN, 'code').replace(/"[^"]*"|“[^”]*”/g, 'quotation');
    return FAULTS.flatMap(([pattern, fault]) => {
      const phrase = pattern.exec(own)?.[0].replace(/^[^\p{L}]+/u, '');
      if (!phrase || source.includes(phrase)) return [];
      return { kind: 'prose', line: at + 1, message: `"${phrase}" ${fault}. Delete it and state the fact.` };
    });
  });
  const words = targetWords ? countWords(lines.join('\n')) : 0;
  if (targetWords && Math.abs(words - targetWords) > targetWords / 10) {
    problems.push({ kind: 'length', message: `It has ${words} words. Bring it within 10% of ${targetWords}.` });
  }
  return problems;
}
