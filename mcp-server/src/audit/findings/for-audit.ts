import { type Audit, slot } from '../model/audit.ts';
import { strings } from '../model/schema/common.ts';
import { Sources } from './sources.ts';

/** Entry points that the auditor named, beyond those that are found. */
export const entryPointsSlot = slot('entryPoints', strings);

export function sourcesOf(audit: Audit, signal: AbortSignal): Sources {
  return new Sources(audit.root, { runFolder: audit.runFolder, entryPoints: entryPointsSlot.get(audit), signal });
}
