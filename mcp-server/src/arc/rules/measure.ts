import { roundTo, sum } from '../../platform/numbers.ts';
import { oneLine, printable, timestamp, truncate } from '../../platform/text.ts';
import { FindingsLedger } from '../findings/ledger.ts';
import type { Iteration } from '../model.ts';
import { type Pass, subjectOf } from '../pass.ts';
import { Churn } from './churn.ts';
import type { FileRules, TouchedFile } from './files.ts';

export interface Measured {
  iterations: Iteration[];
  files: TouchedFile[];
  churn: Churn;
  /** The validators that each iteration ran. */
  validators: string[][];
}

/** Drops the noise of adding binary fractions. */
export function roundCost(cost: number | null): number | null {
  return cost === null ? null : roundTo(cost, 9);
}

function touch(files: Map<string, TouchedFile>, { changes, commits }: Pass, withFindings: boolean): void {
  for (const { path, binary } of changes) {
    if (binary) continue;
    const file = files.get(path) ?? { path, messages: [], withFindings };
    file.withFindings ||= withFindings;
    files.set(path, file);
  }
  for (const { files: committed, message } of commits)
    for (const { path } of committed ?? []) files.get(path)?.messages.push(message);
}

export function measure(passes: Pass[], rules: FileRules): Measured {
  const ledger = new FindingsLedger();
  const churn = new Churn(rules);
  const files = new Map<string, TouchedFile>();
  const validators: string[][] = [];
  const iterations = passes.map((pass): Iteration => {
    const { changes, session } = pass;
    const known = (value: number): number | null => (pass.linesUnknown ? null : value);
    const [added, removed] = [sum(changes.map((change) => change.added)), sum(changes.map((change) => change.removed))];
    const effective = known(churn.add(changes));
    const tally = ledger.add(pass.evidence);
    const isDry = pass.status === 'finished' && effective === 0 && !changes.some((change) => change.renamedFrom);
    const counts = tally.counts ?? (isDry ? { found: 0, patched: 0 } : null);
    // A list that grew item by item has room to spare, and its copy has none.
    validators.push(tally.validators.slice());
    if (pass.status !== 'running') touch(files, pass, Boolean(counts?.found || counts?.patched));
    return {
      iteration: pass.number,
      status: pass.status,
      started_at: timestamp(new Date(pass.start)),
      task_count: session?.tasks ?? null,
      files_created: known(new Set(changes.filter(({ created }) => created).map(({ path }) => path)).size),
      loc_added: known(added),
      loc_removed: known(removed),
      loc_delta: known(added - removed),
      loc_effective: effective,
      tools_used: session?.tools ?? null,
      duration_s: session ? (session.end - pass.start) / 1000 : null,
      new_findings: counts?.found ?? null,
      findings_patched: counts?.patched ?? null,
      backlog: tally.backlog,
      tokens: session?.tokens ?? null,
      cost_usd: roundCost(session?.cost ?? null),
      commits: pass.commits.map(({ sha }) => sha.slice(0, 12)),
      subject: pass.commits.map((commit) => truncate(oneLine(printable(subjectOf(commit))), 120)).at(-1),
      finding_sources: tally.sources.slice(),
    };
  });
  return { iterations, files: [...files.values()], churn, validators };
}
