// A finding's reproduction: what may be recorded, and what a run of it changes.
import { lstatSync } from 'node:fs';
import { Refusal } from '../../platform/errors.ts';
import { relativeTo, resolveInside } from '../../platform/paths.ts';
import type { Audit } from '../model/audit.ts';
import { isOpen } from '../model/listed-findings.ts';
import type { Finding, Reproduction } from '../model/schema/findings.ts';
import type { Repro } from '../model/schema/probe.ts';
import { earlierSlot, setAsideIn, takeBack } from './earlier.ts';
import { refute, updateStatus, withdraw } from './store.ts';

export type Reproducible = Finding & { repro: Repro };

export const hasRepro = (finding: Finding): finding is Reproducible => finding.repro !== undefined;

/** A probe that replaced one of the project's files could put the fault there itself. */
export function checkRepro(root: string, { files = {} }: Repro): void {
  for (const path of Object.keys(files)) {
    const absolute = resolveInside(root, path);
    if (/(^|\/)\.git(\/|$)/i.test(relativeTo(root, absolute)))
      throw new Refusal(`\`repro.files\` cannot write ${path}.`);
    if (lstatSync(absolute, { throwIfNoEntry: false })) {
      throw new Refusal(`\`repro.files\` may only add files, and ${path} exists. Give the new file another name.`);
    }
  }
}

/** The audit's findings that have a reproduction, with the earlier ones that a passing run would prove fixed. */
export function reproducibleIn(audit: Audit): Reproducible[] {
  return [...audit.findings, ...setAsideIn(audit).map(({ finding }) => finding)].filter(hasRepro);
}

/** Undefined if every reproduction has run in this audit. */
export function reproduceInstruction(audit: Audit): string | undefined {
  const waiting = reproducibleIn(audit).filter(
    (each) => isOpen(each) && (!each.reproduction || each.reproduction.carried),
  );
  if (waiting.length === 0) return undefined;
  return `First call reproduceFindings, to run the reproductions of ${waiting.map(({ id }) => id).join(', ')}. If that is denied, go on without it, and do not run them another way.`;
}

/** Returns true if the run proves that a finding of the last audit is fixed. */
export function recordReproduction(draft: Audit, finding: Finding, result: Reproduction): boolean {
  const earlier = earlierSlot.get(draft);
  if (result.outcome !== 'refuted') {
    finding.reproduction = result;
    updateStatus(finding);
    return false;
  }
  const isAside = setAsideIn(draft).some((each) => each.finding === finding && each.why !== 'fresh');
  const hasChanged = isAside || earlier?.changed?.includes(finding.file);
  const failedBefore = finding.reproduction?.outcome === 'reproduced' && finding.reproduction.carried;
  if (!earlier?.ids.includes(finding.id) || !(failedBefore || (hasChanged && (finding.carried || isAside)))) {
    refute(draft, finding, `Its probe expects the right behaviour, and passes: ${result.detail}.`);
    return false;
  }
  earlier.fixed.push({ ...finding, proof: 'Its reproduction passes.' });
  withdraw(draft, finding);
  takeBack(draft, finding.id);
  return true;
}
