// A later audit starts from the last report: its findings, the files that it read, and its conclusions.

import type { ProjectFile } from '../../../code/index.ts';
import { type Audit, slot } from '../../model/audit.ts';
import { isSourceFile } from '../../model/files.ts';
import { provedBy } from '../../model/listed-findings.ts';
import { type Finding, finding as findingSchema } from '../../model/schema/findings.ts';
import { memory } from '../../model/schema/memory.ts';
import type { Report } from '../../model/schema/report.ts';
import type { Judgements } from '../../scoring/rules.ts';
import { dimensionsOf } from '../../scoring/weights.ts';
import { planBatches } from '../../survey/batches.ts';
import { followQuote } from '../citation.ts';
import { type Earlier, earlierSlot, type SetAside } from '../earlier.ts';
import { entryPointsSlot } from '../for-audit.ts';
import { readingSlot } from '../reading/batches.ts';
import { purposeSlot } from '../reading/brief.ts';
import { followFinding, isDisproved } from '../recheck.ts';
import type { Sources } from '../sources.ts';
import { recordsOf, updateStatus } from '../store.ts';
import { changedBetween, hashesOf, withImporters } from './scope.ts';

export interface Start {
  last?: Report;
  fresh: boolean;
  /** From `--since`: the files that the branch changed. */
  branch?: string[];
}

export const hashesSlot = slot('hashes', memory.shape.hashes);

const isVerdict = (check: string): boolean => check.startsWith('Upheld');

function scoresOf({ scores }: Report, audit: Audit): Judgements {
  const known = dimensionsOf(audit.projectType).flatMap((key) => {
    const scored = scores[key];
    if (!scored) return [];
    const { score, capped, justification, cited_findings = [] } = scored;
    // A score that was capped is judged again, so that it does not spring back unseen.
    return capped ? [] : [[key, { score, justification, findingIds: cited_findings }]];
  });
  return Object.fromEntries(known);
}

/** The finding in the file that its own was renamed to, if that is what became of it. */
function followRename(sources: Sources, finding: Finding, added: string[]): void {
  if (!('missing' in sources.open(finding.file))) return;
  finding.file = added.find((file) => followQuote(sources, { ...finding, file })) ?? finding.file;
}

function asCarried(earlier: Finding, changed: string[] | undefined): Finding {
  const finding = findingSchema.parse(earlier);
  finding.carried = true;
  finding.reproduction &&= { ...finding.reproduction, carried: true };
  finding.upheld ??= (finding.status === 'confirmed' && !provedBy(finding)) || undefined;
  // A verdict holds only for the code that was judged. Where a run decides, the sceptic judged what the probe expects.
  const judged = finding.reproduction?.outcome === 'reproduced' ? finding.spec?.file : finding.file;
  if (!changed || (judged !== undefined && changed.includes(judged))) {
    Object.assign(finding, { upheld: undefined, checks: finding.checks?.filter((check) => !isVerdict(check)) });
  }
  updateStatus(finding);
  return finding;
}

async function carryFindings(
  draft: Audit,
  sources: Sources,
  { last, fresh }: Required<Pick<Start, 'last' | 'fresh'>>,
  changed?: string[],
): Promise<void> {
  const findings = [...(last.findings ?? []), ...(last.changes?.not_rechecked ?? [])].map((each) =>
    asCarried(each, changed),
  );
  const added = changed ?? (await sources.listing()).files.map(({ path }) => path);
  const records = recordsOf(draft);
  const setAside: SetAside[] = [];
  for (const finding of findings) {
    followRename(sources, finding, added);
    if (!followFinding(sources, finding)) setAside.push({ finding, why: 'changed' });
    else if (await isDisproved(sources, finding)) setAside.push({ finding, why: 'disproved' });
    else if (fresh) setAside.push({ finding, why: 'fresh' });
    else {
      draft.findings.push(finding);
      if (finding.checks?.some(isVerdict)) records.judged.push(finding.id);
    }
  }
  const { audit_date, commit } = last.metadata;
  const ids = findings.map(({ id }) => id);
  records.issued = Math.max(last.memory?.last_id ?? 0, ...ids.map((id) => Number(id.slice(1)) || 0));
  const conclusions: Pick<Earlier, 'scores' | 'assessments'> = {
    scores: fresh ? {} : scoresOf(last, draft),
    assessments: fresh ? {} : { spec: last.spec_review?.assessment, tests: last.test_suite?.assessment },
  };
  const history = [...(last.memory?.history ?? []), { audit_date, commit, score: last.scores.weighted_total.score }];
  earlierSlot.set(draft, { history, ids, changed, setAside, fixed: [], ...conclusions });
}

/** Fills in a new audit's findings and batches. Returns the files that it has to read. */
export async function startFrom(
  draft: Audit,
  sources: Sources,
  { last, fresh, branch }: Start,
): Promise<ProjectFile[]> {
  const listing = await sources.listing();
  const hashes = hashesOf(listing);
  hashesSlot.set(draft, hashes);
  const changed = last?.memory && changedBetween(last.memory.hashes, hashes);
  if (last) await carryFindings(draft, sources, { last, fresh }, changed);
  if (last?.memory && !fresh) {
    const { purpose, entry_points = [] } = last.memory;
    const entryPoints = entry_points.filter((path) => path in hashes);
    if (purpose) purposeSlot.set(draft, purpose);
    if (entryPoints.length > 0) entryPointsSlot.set(draft, entryPoints);
  }

  const all = listing.files.filter(isSourceFile);
  const paths = new Set(all.map(({ path }) => path));
  const stale = await withImporters(sources, fresh ? [] : (changed ?? []));
  // What the branch changed is read whatever the last report says, since that report may come from the branch too.
  const onBranch = branch && (await withImporters(sources, branch));
  const known = (changed && !fresh ? (last?.code_read?.files ?? []) : []).filter(
    ({ file, scanned }) => paths.has(file) && !scanned && !stale.has(file) && !onBranch?.has(file),
  );
  const carried = Object.fromEntries(known.map(({ file, purpose }) => [file, purpose]));
  const toRead = all.filter(({ path }) => (onBranch ? onBranch.has(path) : !Object.hasOwn(carried, path)));
  readingSlot.set(draft, { batches: planBatches(toRead), read: {}, carried, total: all.length });
  return toRead;
}
