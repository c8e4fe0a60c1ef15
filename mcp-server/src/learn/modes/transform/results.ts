// command_results.json: committed, so that a clone can tell a complete run without running anything.
import * as z from 'zod';
import { readText, writeJson } from '../../../platform/files.ts';
import { resolveInside } from '../../../platform/paths.ts';
import type { Run } from '../../model/run.ts';
import { RESULTS_FILE } from './paths.ts';

export const resultSchema = z.strictObject({
  command: z.string(),
  passed: z.boolean(),
  exitCode: z.number().nullable(),
  failure: z.string().optional().describe('What went wrong, with the telling part of the output.'),
});
const recordSchema = z.object({ version: z.literal(1), digest: z.string(), results: z.array(resultSchema).min(1) });

export type CommandResult = z.output<typeof resultSchema>;

const placeOf = ({ project, root }: Run): string => resolveInside(project.root, `${root}/${RESULTS_FILE}`);

export function saveResults(run: Run, digest: string, results: CommandResult[]): void {
  writeJson(placeOf(run), { version: 1, digest, results });
}

/** The last results, if they were taken on the sources and targets of this digest. */
export function resultsFor(run: Run, digest: string): CommandResult[] | undefined {
  try {
    const record = recordSchema.parse(JSON.parse(readText(placeOf(run)) ?? ''));
    return record.digest === digest ? record.results : undefined;
  } catch {
    // An absent or damaged record is none: the commands run again.
    return undefined;
  }
}
