// A line for CLAUDE.md against each fault that recurs. stoa only proposes them, and never edits that file.
import * as z from 'zod';
import type { Session } from '../../evidence/sessions/model.ts';
import type { RecurringError } from '../../evidence/sessions/totals.ts';
import { groupBy, mostCommon } from '../../platform/collections.ts';
import { truncate } from '../../platform/text.ts';
import type { Discrepancy } from '../model/schema/process-evidence.ts';

export const proposal = z.object({
  line: z.string(),
  /** The signals and discrepancies that it answers. */
  evidence_ids: z.array(z.string()),
});
export type Proposal = z.infer<typeof proposal>;

const PASSES: Record<string, string> = {
  tests: 'the tests pass',
  build: 'the build passes',
  types: 'types check',
  lint: 'lint is clean',
};
const KNOWN_ERRORS: [error: RegExp, line: (name: string) => string][] = [
  [
    /command not found: ([\w.-]+)|([\w.-]+): (?:command )?not found/,
    (name) => `\`${name}\` is not installed here, so do not call it.`,
  ],
  [/Missing script: "?([\w:.-]+)/, (name) => `There is no \`${name}\` script: read package.json for the right one.`],
  [
    /No module named '?([\w.]+)/,
    (name) => `Run Python in the project's environment; outside it, \`${name}\` is missing.`,
  ],
  [
    /has not been read yet|modified since read|String to replace not found/,
    () => 'Read a file just before you edit it, and again after a formatter has run.',
  ],
  [/File does not exist/, () => 'Search for a file before you read it, and do not guess its path.'],
];
/** A test or a compiler that fails until the code is right is ordinary work. */
const ORDINARY = /FAIL|\(fail\)|not ok|●|Assertion|error TS\d+|^\S+:\d+:\d+/;

/** The plain command that most often backed a claim of this kind. */
function usualCommand(kind: string, sessions: Session[]): string | undefined {
  const backed = sessions.flatMap(({ claims }) =>
    claims.filter((claim) => claim.kind === kind && claim.verdict === 'backed'),
  );
  const commands = backed.map(({ run }) => run?.command.replace(/ *(2>&1|\|).*/s, '') ?? '');
  return mostCommon(commands.filter((command) => /^(?!git )[\w :./=-]{1,60}$/.test(command)))[0]?.[0];
}

export function lineForClaims(discrepancies: Discrepancy[], sessions: Session[]): Proposal[] {
  const byKind = groupBy(discrepancies, ({ kind }) => kind?.split(' ')[1]);
  return [...byKind]
    .filter(([, own]) => own.length > 1)
    .map(([kind, own]) => {
      const command = usualCommand(kind, sessions);
      const what = command ? `\`${command}\`` : kind === 'tests' ? 'the whole suite' : 'that check';
      const line = `Before you say that ${PASSES[kind]}, run ${what} after your last edit and read its summary. Report any failure, also one that you did not cause.`;
      return { line, evidence_ids: own.map(({ id = '' }) => id) };
    });
}

export function lineForError({ text }: RecurringError, id: string): Proposal | undefined {
  for (const [pattern, line] of KNOWN_ERRORS) {
    const match = pattern.exec(text);
    if (match) return { line: line(match.slice(1).find(Boolean) ?? ''), evidence_ids: [id] };
  }
  if (ORDINARY.test(text)) return undefined;
  return { line: `If you meet "${truncate(text, 120)}", find its cause before you try again.`, evidence_ids: [id] };
}

/** Without those whose evidence was dismissed. The auditor's own line takes the place of stoa's for the same fault. */
export function standingProposals(proposed: Proposal[], own: Proposal[], dismissed: string[]): Proposal[] {
  const answered = [...dismissed, ...own.flatMap(({ evidence_ids }) => evidence_ids)];
  const kept = proposed.flatMap(({ line, evidence_ids }) => {
    const left = evidence_ids.filter((id) => !answered.includes(id));
    return left.length >= Math.min(2, evidence_ids.length) ? { line, evidence_ids: left } : [];
  });
  return [...groupBy([...own, ...kept], ({ line }) => line)].map(([line, same]) => ({
    line,
    evidence_ids: same.flatMap((each) => each.evidence_ids),
  }));
}
