// An audit under way: one JSON file in its workflow's private folder.

import { join } from 'node:path';
import * as z from 'zod';
import { describeError, Refusal } from '../../platform/errors.ts';
import { withLock } from '../../platform/lock.ts';
import type { Project } from '../../platform/project.ts';
import { touchWorkflow } from '../../workflow/lifecycle.ts';
import { workflowDir } from '../../workflow/record.ts';
import { defineStore } from '../../workflow/store.ts';
import { projectType } from './schema/common.ts';
import { finding } from './schema/findings.ts';
import { report } from './schema/report.ts';

export const SKILL = 'epictetus';
export const AUDIT_FORMAT = 1;

const slotSchemas: Record<string, z.ZodType> = {};

const auditSchema = z.object({
  format: z.int(),
  /** The workflow's id. */
  id: z.string(),
  /** The absolute folder that is audited. */
  root: z.string(),
  mode: z.enum(['full', 'mini']),
  /** From `--type`, else detected. */
  projectType,
  /** From `--session`. */
  tmuxSession: z.string().optional(),
  /** In a Marcus experiment, the parent folder. */
  runFolder: z.string().optional(),
  startedAt: z.string(),
  /** The number of the phase under way; null once the last has ended. */
  phase: z.number().nullable(),
  ended: z.array(
    z.object({
      phase: z.number(),
      name: z.string(),
      status: z.enum(['complete', 'skipped']),
      /** ISO, to the millisecond. */
      endedAt: z.string(),
      /** Why it was skipped. */
      reason: z.string().optional(),
    }),
  ),
  /** Accepted, and not refuted. */
  findings: z.array(finding),
  /** The report so far. Each phase writes its own sections. */
  sections: report.partial(),
  /** What limited the audit; printed in the report. */
  notes: z.array(z.string()),
  /** What phases keep between calls. Reach it through a `slot`. */
  kept: z.record(z.string(), z.unknown()).superRefine((kept, context) => {
    for (const [name, value] of Object.entries(kept)) {
      for (const { message, path } of slotSchemas[name]?.safeParse(value).error?.issues ?? [])
        context.addIssue({ code: 'custom', message, path: [name, ...path] });
    }
  }),
  /** The absolute path of the JSON report, once it is written. */
  reportPath: z.string().optional(),
});

export type Audit = z.infer<typeof auditSchema>;

const store = defineStore(auditSchema);

export interface Slot<Value> {
  get(audit: Audit): Value | undefined;
  set(audit: Audit, value: Value): void;
}

/** A place in the audit for plain data of modest size, checked on every read. Logs and screenshots go in `auditDir`. */
export function slot<Value>(name: string, schema: z.ZodType<Value>): Slot<Value> {
  slotSchemas[name] = schema;
  return {
    get: (audit) => audit.kept[name] as Value | undefined,
    set: (audit, value) => {
      audit.kept[name] = value;
    },
  };
}

export function auditDir(project: Project, audit: Pick<Audit, 'id'>): string {
  return workflowDir(project, audit.id);
}

function auditPath(project: Project, id: string): string {
  return join(workflowDir(project, id), 'audit.json');
}

export function readAudit(project: Project, id: string): Audit {
  const path = auditPath(project, id);
  let audit: Audit | undefined;
  try {
    audit = store.read(path);
    if (!audit) throw new Refusal(`${path} is gone or empty`);
  } catch (error) {
    throw new Refusal(
      `${describeError(error).replace(/\.$/, '')}. You can end this audit with /stoa:cancel and start again.`,
    );
  }
  if (audit.format !== AUDIT_FORMAT) throw new Refusal(`${path} was written by a newer stoa. Update stoa.`);
  return audit;
}

export function saveAudit(project: Project, audit: Audit): void {
  store.write(auditPath(project, audit.id), audit);
}

/** Changes the audit under its lock, and counts as a step. If `change` throws, nothing is saved. Not re-entrant. */
export function updateAudit<T>(project: Project, id: string, change: (draft: Audit) => T | Promise<T>): Promise<T> {
  return withLock(auditPath(project, id), async () => {
    const draft = readAudit(project, id);
    await touchWorkflow(project, id);
    const result = await change(draft);
    saveAudit(project, draft);
    return result;
  });
}

export function hasEnded(audit: Audit, phase: number): boolean {
  return audit.ended.some((record) => record.phase === phase);
}
