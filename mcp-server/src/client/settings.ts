import { join } from 'node:path';
import { readText } from '../platform/files.ts';
import { clientHome } from './transcript/locate.ts';

/** The settings file that switches hooks off for an agent working in `folder`, if one does. */
export function fileThatDisablesHooks(folder: string): string | undefined {
  const byPrecedence = [
    join(folder, '.claude', 'settings.local.json'),
    join(folder, '.claude', 'settings.json'),
    join(clientHome(), 'settings.json'),
  ];
  for (const path of byPrecedence) {
    const value = /"disableAllHooks"\s*:\s*(true|false)/.exec(readText(path) ?? '')?.[1];
    if (value) return value === 'true' ? path : undefined;
  }
  return undefined;
}
