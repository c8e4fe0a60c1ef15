import { formulaKey } from '../markdown/template-tags.ts';
import { firstBreak, isDiagram } from './diagrams.ts';
import { became, type Report } from './problem.ts';
import type { Match } from './structure.ts';

const COPY_EXACTLY = 'Copy code exactly, with its comments and spacing.';

export type CodePolicy = 'exact' | 'loose';

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** Words in a block may change, but what the site draws or a reader pastes must still work. */
function checkLooseCode([source, target]: Match, report: Report): void {
  const [was = '', is = ''] = [source.code?.text, target.code?.text];
  if (was === is) return;
  const lines = { line: target.line, sourceLine: source.line };
  if (isDiagram(source.shape)) {
    const broken = firstBreak(source.shape, was, is);
    if (!broken) return;
    report(
      'code',
      { line: target.line + broken.target.line, sourceLine: source.line + broken.source.line },
      `In a diagram, ${became(broken.source.text, broken.target.text)}. Translate only its labels, and quote a label that holds brackets.`,
    );
  } else if (source.shape === 'math' && formulaKey(was) !== formulaKey(is)) {
    report('code', lines, `The formula ${became(was, is)}. Keep the source's.`);
  } else if (source.shape === 'json' && isJson(was) && !isJson(is)) {
    report('code', lines, 'The code block is no longer valid JSON.');
  }
}

/** Editors add and strip spaces at the ends of lines. */
function linesOf(code: string): string[] {
  return code.split('\n').map((line) => line.trimEnd());
}

/** The position of the first line that differs, or -1. No-break spaces, as `tree` prints them, may become plain ones. */
function firstDifference(was: string[], is: string[]): number {
  const differing = was.findIndex((text, at) => text !== is[at] && text.replaceAll('\u00a0', ' ') !== is[at]);
  return differing < 0 && is.length > was.length ? was.length : differing;
}

function checkExactCode([source, target]: Match, report: Report): void {
  const [was, is] = [linesOf(source.code?.text ?? ''), linesOf(target.code?.text ?? '')];
  const [before = '', after = ''] = [source.code?.info, target.code?.info];
  const at = firstDifference(was, is);
  if (at >= 0) {
    report(
      'code',
      { line: target.line + at + 1, sourceLine: source.line + at + 1 },
      `In a code block, ${became(was[at] ?? '', is[at] ?? '')}. ${COPY_EXACTLY}`,
    );
  } else if (source.shape === target.shape && before !== after) {
    report('code', { line: target.line, sourceLine: source.line }, `The code fence ${became(before, after)}. Copy it.`);
  }
}

export function checkCodeBlock([source, target]: Match, policy: CodePolicy, report: Report): void {
  if (!source.code || !target.code) return;
  const lines = { line: target.line, sourceLine: source.line };
  if (source.code.closed && !target.code.closed) report('truncated', lines, 'The code block is never closed.');
  else if (source.code.text.trim() && !target.code.text.trim()) report('code', lines, 'The code block is empty.');
  else if (policy === 'loose') checkLooseCode([source, target], report);
  else checkExactCode([source, target], report);
}

/** Advice for a person, if the loose policy would let one of these problems pass. */
export function looseCodeHint(problems: { message: string }[]): string | undefined {
  if (!problems.some(({ message }) => message.includes(COPY_EXACTLY))) return undefined;
  return 'If comments and strings inside code blocks are meant to be translated, add --code loose.';
}
