import * as z from 'zod';
import { count, projectType, strings } from './common.ts';

export const metadata = z.object({
  project_name: z.string(),
  audit_date: z.iso.date(),
  skill_lens: z.string(),
  project_type: projectType,
  total_files: count,
  total_loc: count,
  total_commits: count,
  project_id: z.string().optional(),
  project_path: z.string().optional(),
  /** The audited folder's path in its repository, unless it is the top. */
  repository_folder: z.string().optional(),
  languages: strings.optional(),
  has_dependencies: z.boolean().optional(),
  tmux_session: z.string().optional(),
  orchestration_system: z.string().optional(),
  executive_summary: z.string().optional(),
  process_evidence_available: z.boolean().optional(),
  mode: z.enum(['full', 'mini']).optional(),
  auditor: z.string().optional(),
  commit: z.string().optional(),
  /** The tree differed from that commit. */
  uncommitted_changes: z.boolean().optional(),
  started_at: z.string().optional(),
  /** From `--since`: only what changed since this ref was read. */
  since: z.string().optional(),
});
