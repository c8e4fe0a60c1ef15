// What an audit keeps of the report that it started from.
import * as z from 'zod';
import { type Audit, slot } from '../model/audit.ts';
import { strings } from '../model/schema/common.ts';
import { dismissal, finding } from '../model/schema/findings.ts';
import { changes, memory } from '../model/schema/memory.ts';
import { judgements } from '../scoring/rules.ts';

/** An earlier finding that is not among this audit's, until it is recorded again or proved fixed. */
const setAside = z.object({
  finding,
  /**
   * `changed`: its code changed since the last audit. `disproved`: a search contradicts it now. `edited`: its code
   * changed during this audit. `fresh`: it still fits, and `--fresh` does not carry it over.
   */
  why: z.enum(['changed', 'disproved', 'edited', 'fresh']),
  /** A reader's account of the change that fixed it. */
  claim: z.string().optional(),
});
export type SetAside = z.infer<typeof setAside>;

const earlierAudit = z.object({
  history: memory.shape.history,
  ids: strings,
  /** The files whose content differs from what that audit saw; undefined if it did not record that. */
  changed: strings.optional(),
  setAside: z.array(setAside),
  fixed: changes.shape.fixed,
  /** What it concluded, for the phases to start from. Empty under `--fresh`. */
  scores: judgements,
  assessments: z.object({ spec: z.string(), tests: z.string() }).partial(),
});
export type Earlier = z.infer<typeof earlierAudit>;

export const earlierSlot = slot('earlier', earlierAudit);
/** As they were when the audit began, so that nothing written during it can hide a finding. */
export const dismissalsSlot = slot('dismissals', z.array(dismissal));

export function setAsideIn(audit: Audit): SetAside[] {
  return earlierSlot.get(audit)?.setAside ?? [];
}

export function takeBack(draft: Audit, id: string): void {
  const earlier = earlierSlot.get(draft);
  if (earlier) earlier.setAside = earlier.setAside.filter(({ finding }) => finding.id !== id);
}
