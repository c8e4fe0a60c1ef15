// What an audit keeps of the report that it started from.
import { type Audit, slot } from '../model/audit.ts';
import type { Dismissal, Finding } from '../model/schema/findings.ts';
import type { Changes, Memory } from '../model/schema/memory.ts';
import type { Judgements } from '../scoring/rules.ts';

/** An earlier finding that is not among this audit's, until it is recorded again or proved fixed. */
export interface SetAside {
  finding: Finding;
  /**
   * `changed`: its code changed since the last audit. `disproved`: a search contradicts it now. `edited`: its code
   * changed during this audit. `fresh`: it still fits, and `--fresh` does not carry it over.
   */
  why: 'changed' | 'disproved' | 'edited' | 'fresh';
  /** A reader's account of the change that fixed it. */
  claim?: string;
}

export interface Earlier {
  history: Memory['history'];
  ids: string[];
  /** The files whose content differs from what that audit saw; undefined if it did not record that. */
  changed?: string[];
  setAside: SetAside[];
  fixed: Changes['fixed'];
  /** What it concluded, for the phases to start from. Empty under `--fresh`. */
  scores: Judgements;
  assessments: { spec?: string; tests?: string };
}

export const earlierSlot = slot<Earlier>('earlier');
/** As they were when the audit began, so that nothing written during it can hide a finding. */
export const dismissalsSlot = slot<Dismissal[]>('dismissals');

export function setAsideIn(audit: Audit): SetAside[] {
  return earlierSlot.get(audit)?.setAside ?? [];
}

export function takeBack(draft: Audit, id: string): void {
  const earlier = earlierSlot.get(draft);
  if (earlier) earlier.setAside = earlier.setAside.filter(({ finding }) => finding.id !== id);
}
