// command_results.json: committed, so that a clone can tell a complete run without running anything.

import * as z from 'zod';
import { Refusal } from '../../../platform/errors.ts';
import { resolveInside } from '../../../platform/paths.ts';
import { defineStore } from '../../../workflow/store.ts';
import type { Entry, Run } from '../../model/run.ts';
import { RESULTS_FILE } from './paths.ts';

export const resultSchema = z.strictObject({
  command: z.string(),
  passed: z.boolean(),
  exitCode: z.number().nullable(),
  inputs: z.number().optional().describe('For a case: how many inputs were given to both sides.'),
  compared: z
    .record(z.string(), z.array(z.string()))
    .optional()
    .describe('For a case that passed: by source, the exports that it names.'),
  programs: z.array(z.string()).optional().describe('For a case that passed: the sources that it runs as programs.'),
  problem: z.enum(['case_mismatch', 'case_unusable']).optional().describe('For a case that failed.'),
  failure: z.string().optional().describe('What went wrong, with the telling part of the output.'),
});
const recordSchema = z.object({ version: z.literal(1), digest: z.string(), results: z.array(resultSchema).min(1) });

export type CommandResult = z.output<typeof resultSchema>;

/** A result, with the entries whose work its failure points at. */
export interface Outcome {
  result: CommandResult;
  blamed: Entry[];
}

const placeOf = ({ project, root }: Run): string => resolveInside(project.root, `${root}/${RESULTS_FILE}`);

const records = defineStore(recordSchema);

export function saveResults(run: Run, digest: string, results: CommandResult[]): void {
  records.write(placeOf(run), { version: 1, digest, results });
}

/** The last results, and the digest of the files that they were taken on. */
export function lastResults(run: Run): z.output<typeof recordSchema> | undefined {
  try {
    return records.read(placeOf(run));
  } catch (error) {
    // A damaged record is none: the commands run again.
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

export function lastFailures(run: Run): CommandResult[] {
  return lastResults(run)?.results.filter(({ passed }) => !passed) ?? [];
}
