// The parts of a loop's report that say how far its result can be trusted.
import { groupBy } from '../../platform/collections.ts';
import { someOf } from '../../platform/text.ts';
import type { Iteration, Loop } from '../loop.ts';
import type { Verification } from './model.ts';

type Text = (text: string) => string;

/** What was changed in the checks with the reviewer's consent, and why. */
export function upheldChanges(iteration: Iteration | undefined, text: Text): string[] {
  const byRuling = groupBy(
    iteration?.doubts ?? [],
    ({ criterion, upheld }) => upheld && `${criterion} ${upheld.justification}`,
  );
  return [...byRuling.values()].map((doubts) => {
    const { criterion, upheld } = doubts[0] ?? {};
    const files = [...new Set(doubts.flatMap((doubt) => doubt.files))];
    const found = doubts.map(({ detail }) => text(detail)).join(' ');
    return `${criterion}${files.length > 0 ? `, ${someOf(files)}` : ''}: ${text(upheld?.justification ?? '')} (The doubt: ${found} The reviewer: ${text(upheld?.reason ?? '')})`;
  });
}

function describe({ held, skipped, unverified }: Verification, isUpheld: boolean, text: Text): string {
  if (unverified) return `could not be verified: ${text(unverified)}.`;
  return `${isUpheld ? 'verified by the reviewer, who upheld a justification' : 'verified'}${held.length > 0 ? ': ' : ''}${[...held, ...skipped].join('; ')}.`;
}

/** For each criterion, how it was verified or why it could not be. Empty unless verification left no doubt. */
export function verificationLines({ criteria }: Loop, iteration: Iteration | undefined, text: Text): string[] {
  const { verifications, doubts = [], outcomes = [] } = iteration ?? {};
  if (!verifications || !outcomes.every(({ met }) => met)) return [];
  const judged = criteria
    .filter(({ kind }) => kind === 'judged')
    .map(({ id }) => `${id}: judged by the reviewer, as nothing can run it.`);
  const checked = verifications.map(
    (each) =>
      `${each.criterion}: ${describe(
        each,
        doubts.some(({ criterion }) => criterion === each.criterion),
        text,
      )}`,
  );
  return [...checked, ...judged].sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
}

/** Doubts of each iteration, and the notices that version 0.1 recorded in their place. */
export function doubtLines({ iterations }: Loop, text: Text): string[] {
  return iterations.flatMap(({ tampering }, number) =>
    tampering.map((notice) => `Iteration ${number}, ${text(notice)}`),
  );
}
