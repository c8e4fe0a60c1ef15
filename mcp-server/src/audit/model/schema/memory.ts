// What a report says about the audits before it, and what it leaves for the next one.
import * as z from 'zod';
import { count, score, strings } from './common.ts';
import { finding } from './findings.ts';

const earlierAudit = z.object({ audit_date: z.string(), commit: z.string().optional(), score });

export const changes = z.object({
  since: earlierAudit,
  /** Ids. */
  new: strings,
  fixed: z.array(finding.extend({ proof: z.string() })),
  /** Earlier findings that are neither shown to stand nor proved fixed. The next audit takes them up. */
  not_rechecked: z.array(finding.extend({ cause: z.string() })),
});

export const memory = z.object({
  /** The highest number that a finding has had, so that no id is used twice. */
  last_id: count,
  /** The start of each file's SHA-256 as the audit began. */
  hashes: z.record(z.string(), z.string()),
  purpose: z.string().optional(),
  entry_points: strings.optional(),
  /** The earlier audits, the oldest first. */
  history: z.array(earlierAudit),
});

export type Changes = z.infer<typeof changes>;
export type Memory = z.infer<typeof memory>;
