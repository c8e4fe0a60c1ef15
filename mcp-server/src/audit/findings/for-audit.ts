import { type Audit, slot } from '../model/audit.ts';
import { Sources } from './sources.ts';

/** Entry points that the auditor named, beyond those that are found. */
export const entryPointsSlot = slot<string[]>('entryPoints');

export function sourcesOf(audit: Audit, signal: AbortSignal): Sources {
  return new Sources(audit.root, { runFolder: audit.runFolder, entryPoints: entryPointsSlot.get(audit), signal });
}
