import * as z from 'zod';
import { UsageError } from '../platform/errors.ts';
import { printable } from '../platform/text.ts';

const comparison = z.enum(['<', '<=', '>', '>=', '==']);
const named = z.object({ id: z.string(), text: z.string() });

export const criterionSchema = z.discriminatedUnion('kind', [
  named.extend({ kind: z.literal('command'), command: z.string() }),
  named.extend({ kind: z.literal('metric'), command: z.string(), comparison, bound: z.number() }),
  named.extend({ kind: z.literal('judged') }),
]);

export type Comparison = z.output<typeof comparison>;
export type Criterion = z.output<typeof criterionSchema>;
export type CheckedCriterion = Exclude<Criterion, { kind: 'judged' }>;

export function judgedIds({ criteria }: { criteria: Criterion[] }): string[] {
  return criteria.filter(({ kind }) => kind === 'judged').map(({ id }) => id);
}

const MAX_CRITERIA = 50;
const PREFIX = /^\s*(cmd|metric)\s*:\s*/i;
// A second criterion in one value: a shell would run it as a command, and in prose nothing would run it.
const JOINED = /(?:[;,\n]|&&|\sand)\s*(?:cmd|metric):\s/i;
const NUMBER = String.raw`[-+]?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+|(?=\.\d))(?:\.\d+)?(?:[eE][-+]?\d+)?`;
const BOUND = new RegExp(String.raw`(?<![<>=!])(<=|>=|==|<|>|≤|≥)\s*(${NUMBER})%?$`);
// `0,5` is a half or two numbers, and a guess could end the loop as met. `1,234` is read as thousands.
const DECIMAL_COMMA = /(?<![\w.,])(?![1-9]\d{0,2},\d{3}$)\d+(?:\.\d{3})*,\d+$/;
const SIGNS: Record<string, Comparison> = { '≤': '<=', '≥': '>=' };

const toNumber = (text: string): number => Number(text.replaceAll(',', ''));

/** People write commands as in Markdown, or quote them whole; a shell would misread both. */
function unwrap(command: string): string {
  const wrapped = /^`([^`]+)`$|^["“]([^"“”/\\ ]+ [^"“”]+)["”]$|^'([^'/\\ ]+ [^']+)'$/.exec(command);
  return wrapped ? (wrapped[1] ?? wrapped[2] ?? wrapped[3] ?? '') : command;
}

function requireSingle(text: string): void {
  const outsideQuotes = text.replace(/"[^"]*"|(?<!\w)'[^']*'|`[^`]*`/g, '""');
  if (!JOINED.test(outsideQuotes)) return;
  throw new UsageError(
    `${JSON.stringify(text)} holds more than one criterion. Give each its own --until, as in --until "cmd: npm test" --until "metric: node bench.js <= 120".`,
  );
}

function parseCriterion(text: string, id: string): Criterion {
  const prefix = PREFIX.exec(text);
  if (!prefix) return { id, text, kind: 'judged' };
  const rest = text.slice(prefix[0].length).trim();
  if (prefix[1]?.toLowerCase() === 'cmd') {
    if (!rest) throw new UsageError('"cmd:" needs a command, as in "cmd: npm test".');
    return { id, text, kind: 'command', command: unwrap(rest) };
  }
  const [whole, sign = '', bound = ''] = BOUND.exec(rest) ?? [];
  const command = unwrap(rest.slice(0, rest.length - (whole?.length ?? 0)).trim());
  if (!whole || !command || !Number.isFinite(toNumber(bound))) {
    throw new UsageError(
      `${JSON.stringify(text)} needs a command, one of < <= > >= ==, and a plain number, as in "metric: node bench.js <= 120".`,
    );
  }
  return { id, text, kind: 'metric', command, comparison: SIGNS[sign] ?? (sign as Comparison), bound: toNumber(bound) };
}

/** Freezes the `--until` values. `split`, the model's reading of the prose among them, takes that prose's place. */
export function freezeCriteria(until: string[], split: string[] = []): Criterion[] {
  until.forEach(requireSingle);
  const prose = until.filter((text) => !PREFIX.test(text));
  const typed = new Set(until.map((text) => text.trim()));
  const invented = split.find((text) => PREFIX.test(text) && !typed.has(text.trim()));
  if (invented) {
    throw new UsageError(
      `criteria only splits up prose; ${JSON.stringify(invented)} is a command that --until does not give.`,
    );
  }
  const parts = prose.length > 0 ? split.filter((text) => text.trim() && !PREFIX.test(text)) : [];
  if (parts.length > 0 && parts.length < prose.length) {
    throw new UsageError(`criteria must cover all ${prose.length} prose values of --until, and has ${parts.length}.`);
  }
  const firstProse = until.findIndex((text) => !PREFIX.test(text));
  const texts = until.flatMap((text, index) => {
    if (parts.length === 0 || PREFIX.test(text)) return text;
    return index === firstProse ? parts : [];
  });
  if (texts.length > MAX_CRITERIA) throw new UsageError(`A loop takes at most ${MAX_CRITERIA} criteria.`);
  return texts.map((text, index) => parseCriterion(text, `c${index + 1}`));
}

/** The last number in a command's output. The digits of a name, such as `p95`, are not one. */
export function lastNumber(output: string): number | null {
  const text = printable(output).replaceAll('−', '-');
  const last = [...text.matchAll(new RegExp(String.raw`(?<![\w.])${NUMBER}`, 'g'))].at(-1);
  if (!last || DECIMAL_COMMA.test(text.slice(0, last.index + last[0].length))) return null;
  return Number.isFinite(toNumber(last[0])) ? toNumber(last[0]) : null;
}

export function satisfies(value: number, comparison: Comparison, bound: number): boolean {
  return { '<': value < bound, '<=': value <= bound, '>': value > bound, '>=': value >= bound, '==': value === bound }[
    comparison
  ];
}
