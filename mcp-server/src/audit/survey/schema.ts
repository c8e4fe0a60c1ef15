import * as z from 'zod';
import { count, projectType, strings } from '../model/schema/common.ts';
import { contributors } from '../model/schema/contributors.ts';

const command = z.object({ command: z.string(), cwd: z.string(), source: z.string() });

export const survey = z.object({
  project_name: z.string(),
  project_type: projectType,
  type_evidence: z.string().describe('Why that type.'),
  total_files: count.describe('Text files, without generated and vendored ones.'),
  total_loc: count.describe('Lines of source, test and script files, blank ones too.'),
  total_commits: count,
  languages: strings.describe('The most lines first.'),
  lines_by_language: z.record(z.string(), count),
  files_by_role: z.record(z.string(), count),
  spec_documents: z.array(z.object({ file: z.string(), kind: z.enum(['spec', 'readme', 'docs']), lines: count })),
  start_commands: z.array(command),
  test_commands: z.array(command),
  has_dependencies: z.boolean(),
  contributors,
  estimate: z
    .object({
      source_files: count,
      batches: count,
      tokens_to_read: count,
      tokens: count.optional().describe('All that its agents read and write, with each token counted once.'),
    })
    .describe('The size of a full audit.'),
  skipped_count: count,
  skipped: z
    .array(z.object({ file: z.string(), reason: z.string() }))
    .describe('Files that were not read; binary ones last.'),
  notes: strings,
});

export type Survey = z.infer<typeof survey>;

const reasoned = z.object({ file: z.string(), reason: z.string() });

export const reachabilityPage = z.object({
  counts: z.record(z.string(), count).describe('The whole length of each list.'),
  entry_points: strings,
  reachable_files: strings,
  orphaned_files: strings,
  uncertain_files: z.array(reasoned).describe('Neither shown to be used nor proved dead.'),
  not_analysed_files: strings.describe('In a language that is not parsed.'),
  unused_symbols: z.array(
    z.object({ file: z.string(), line: count, name: z.string(), kind: z.string(), used_by_tests: z.boolean() }),
  ),
  import_cycles: z.array(strings),
  syntax_errors: z.array(z.object({ file: z.string(), line: count })).describe('Nothing in these is called unused.'),
  next_offset: count.optional().describe('Present if a list goes on: pass it as `offset`.'),
});

export const explanation = z.object({
  file: z.string(),
  status: z.enum(['reachable', 'orphaned', 'uncertain', 'not_analysed']),
  reason: z.string(),
  chain: z.array(reasoned).describe('From an entry point to the file.'),
  importers: strings,
});

export type ReachabilityPage = z.infer<typeof reachabilityPage>;
export type Explanation = z.infer<typeof explanation>;
