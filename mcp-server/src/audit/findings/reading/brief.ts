// What a reader is handed.

import * as z from 'zod';
import { Refusal } from '../../../platform/errors.ts';
import type { Project } from '../../../platform/project.ts';
import { oneLine, truncate } from '../../../platform/text.ts';
import { type Audit, slot } from '../../model/audit.ts';
import type { Finding } from '../../model/schema/findings.ts';
import { dimensionsOf } from '../../scoring/weights.ts';
import { surveyOf } from '../../survey/kept.ts';
import { earlierSlot, setAsideIn } from '../earlier.ts';
import { openBatches, readingOf } from './batches.ts';
import { describeLead, readLeads } from './leads.ts';

export const purposeSlot = slot('purpose', z.string());

const LISTED_LEADS = 80;

export const LOOK_FOR: Record<Audit['projectType'], string> = {
  web_frontend:
    'loading, empty and error views; keyboard focus and labels; narrow screens; what shows without JavaScript',
  backend_api:
    'SQL built from strings, missing transactions, routes with no auth check, uneven error replies, no rate limit',
  fullstack:
    'SQL built from strings, missing transactions, routes with no auth check, calls to routes that do not exist, error views',
  cli_tool: 'incomplete help, wrong exit codes, broken pipes, Ctrl-C, errors that do not say what to do',
  library_sdk: 'a wider API than needed, missing types, side effects on import, breaking changes, peer dependencies',
  data_pipeline: 'runs that cannot resume, partial output left behind, rows lost uncounted, unchecked schemas',
  game: 'logic tangled with drawing, states with no way out, winning and losing, pausing, collisions',
  other: 'whatever its own spec promises',
};

export const FINDING_SHAPE =
  '{file, line, quote, kind: bug|smell|ghost_code|spec_drift|security|cross_agent, severity: critical|major|minor, description, fix?, repro?}';

function listEarlier(findings: Finding[], files: Set<string>): string[] | undefined {
  const lines = findings
    .filter(({ file }) => files.has(file))
    .map(({ id, file, line, description }) => `${id} ${file}:${line} ${truncate(oneLine(description), 200)}`);
  return lines.length > 0 ? lines.slice(0, LISTED_LEADS) : undefined;
}

export function batchBrief(project: Project, audit: Audit, batch: number): Record<string, unknown> {
  const { batches } = readingOf(audit);
  if (!batches[batch - 1]) throw new Refusal(`There is no batch ${batch}. They run from 1 to ${batches.length}.`);
  const files = openBatches(audit).find((each) => each.batch === batch)?.unread ?? [];
  const names = new Set(files.map(({ file }) => file));
  const leads = readLeads(project, audit).filter(({ file }) => names.has(file));
  const edited = setAsideIn(audit).flatMap(({ finding, why }) => (why === 'changed' ? finding : []));
  const carried = audit.findings.filter((finding) => finding.carried);
  return {
    batch,
    project: purposeSlot.get(audit),
    files,
    leads: leads.slice(0, LISTED_LEADS).map(describeLead),
    more_leads: leads.length > LISTED_LEADS ? leads.length - LISTED_LEADS : undefined,
    earlier_findings: listEarlier(carried, names),
    edited_findings: listEarlier(edited, names),
    test_command: surveyOf(audit).test_commands[0]?.command,
    also_look_for: LOOK_FOR[audit.projectType],
    dimensions: dimensionsOf(audit.projectType),
  };
}

const REPRO_ADVICE =
  'Where a run can show a fault, add repro: {probe: {kind: "command", command, expectText?}, shows, files?}. The probe expects the right behaviour, `shows` is text that the wrong one prints, and `files` ({path: content}) adds a test.';

export function readingInstruction(audit: Audit): string {
  const earlier = earlierSlot.get(audit)
    ? ' `earlier_findings` stay open by themselves: list in fixed: [{id, reason}] any that a change has mended. The lines of `edited_findings` have changed, so they count as fixed unless you record them again.'
    : '';
  return `Read each of the batch's files, under ${audit.root}, to its end with the Read tool. Look for bugs, smells, unexplained constants and dead code; check each lead before you report it. Then call recordFindings {filesRead: [{file, purpose}], findings: [${FINDING_SHAPE}]}. Give \`symbol\` for unused code. ${REPRO_ADVICE}${earlier}`;
}
