// What became of the last audit's findings. "Fixed" needs proof, and whatever lacks it is "not rechecked".
import { classifyPath } from '../../../code/index.ts';
import { isTelling } from '../../../evidence/quote.ts';
import { Refusal } from '../../../platform/errors.ts';
import type { Audit } from '../../model/audit.ts';
import type { Finding } from '../../model/schema/findings.ts';
import type { Changes } from '../../model/schema/memory.ts';
import { earlierSlot, type SetAside, takeBack } from '../earlier.ts';
import { followFinding } from '../recheck.ts';
import { maskerFor } from '../secrets.ts';
import type { Sources } from '../sources.ts';
import { withdraw } from '../store.ts';
import { similarity } from '../wording.ts';
import { withImporters } from './scope.ts';

type Outcome = { proof: string } | { cause: string };

/** A reader says that a change mended an earlier finding. It counts once the file is known to have been read. */
export async function claimFixed(draft: Audit, sources: Sources, id: string, reason: string): Promise<void> {
  const earlier = earlierSlot.get(draft);
  const aside = earlier?.setAside.find(({ finding }) => finding.id === id);
  const finding = aside?.finding ?? draft.findings.find((each) => each.id === id);
  if (earlier?.fixed.some((each) => each.id === id) || (aside && aside.why !== 'fresh')) return;
  if (!finding || !earlier?.ids.includes(id)) throw new Refusal(`${id} is not a finding of the last audit.`);
  if (finding.reproduction?.outcome === 'reproduced') {
    throw new Refusal(`${id} was reproduced, so its next run decides whether it is fixed.`);
  }
  if (!(await withImporters(sources, earlier.changed ?? [])).has(finding.file)) {
    throw new Refusal(
      `${id} cannot be fixed: neither ${finding.file} nor anything that it imports is known to have changed.`,
    );
  }
  takeBack(draft, id);
  withdraw(draft, finding);
  earlier.setAside.push({ finding, why: 'changed', claim: reason });
}

/** A finding whose line was edited and whose probe still fails is open again, at the line most like its old quote. */
export function reopen(draft: Audit, sources: Sources, finding: Finding): void {
  const opened = sources.open(finding.file);
  if (draft.findings.includes(finding) || !('text' in opened)) return;
  if (!followFinding(sources, finding)) {
    const [closest] = opened.text
      .split('\n')
      .map((text, index) => ({ text: text.trim(), line: index + 1, like: similarity(text, finding.quote) }))
      .filter(({ text }) => isTelling(text))
      .sort((a, b) => b.like - a.like || Math.abs(a.line - finding.line) - Math.abs(b.line - finding.line));
    if (!closest) return;
    const quote = maskerFor(opened.text, finding.kind === 'security')(closest.text);
    const checks = [
      ...(finding.checks ?? []),
      'The text that it quoted has changed, and its reproduction still fails.',
    ];
    Object.assign(finding, { quote, line: closest.line, spec: undefined, checks });
    followFinding(sources, finding);
  }
  takeBack(draft, finding.id);
  draft.findings.push(finding);
}

function outcomeOf({ finding, why, claim }: SetAside, audit: Audit, sources: Sources, read: string[]): Outcome {
  const { file, kind, reproduction } = finding;
  if (why === 'fresh') return { cause: 'The text that it quoted is unchanged, and this audit did not report it.' };
  if (why === 'edited') return { cause: 'The text that it quoted changed during the audit.' };
  if ('missing' in sources.open(file)) return { proof: `${file} was deleted.` };
  if (reproduction && !reproduction.carried)
    return { cause: `Its reproduction does not pass: ${reproduction.detail}.` };
  if (why === 'disproved' && kind === 'ghost_code') return { proof: 'A search shows that the code is used now.' };
  // Documents and settings are in no batch. A full audit holds them against the code in phase 3.
  const isRead = classifyPath(file).isCode ? read.includes(file) : audit.mode === 'full';
  if (!isRead) return { cause: `${file} was not read again.` };
  return { proof: claim ? `The code changed, and was read again: ${claim}` : 'The code changed, and was read again.' };
}

/** Undefined for a first audit. `read` are the files that this one read. */
export function changesOf(audit: Audit, sources: Sources, read: string[]): Changes | undefined {
  const earlier = earlierSlot.get(audit);
  const since = earlier?.history.at(-1);
  if (!earlier || !since) return undefined;
  const settled = earlier.setAside.map((each) => ({ ...each.finding, ...outcomeOf(each, audit, sources, read) }));
  return {
    since,
    new: audit.findings.map(({ id }) => id).filter((id) => !earlier.ids.includes(id)),
    fixed: [...earlier.fixed, ...settled.filter((each) => 'proof' in each)],
    not_rechecked: settled.filter((each) => 'cause' in each),
  };
}
