// One empty file for each agent whose cost is not booked yet. It outlives a killed pool, so that the next one can book it.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { listFolder } from '../platform/files.ts';
import { isAlive, processToken } from '../platform/liveness.ts';

export interface UnbookedAgent {
  role: string;
  session: string;
  /** False once the process that started it has died. */
  isRunning: boolean;
  forget(): void;
}

/** Returns the function that takes the mark away again. */
export function markRunning(folder: string, role: string, session: string): () => void {
  const path = join(folder, [role, session, processToken()].join('@'));
  mkdirSync(folder, { recursive: true });
  writeFileSync(path, '');
  return () => rmSync(path, { force: true });
}

export function unbookedAgents(folder: string): UnbookedAgent[] {
  return listFolder(folder).map((name) => {
    const [role = '', session = '', owner = ''] = name.split('@');
    return { role, session, isRunning: isAlive(owner), forget: () => rmSync(join(folder, name), { force: true }) };
  });
}
