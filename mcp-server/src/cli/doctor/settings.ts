import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readSettings as readArcSettings } from '../../arc/settings.ts';
import { loadPrices } from '../../client/prices.ts';
import { readCodeSettings } from '../../code/settings.ts';
import { readSettings as readLearnSettings } from '../../learn/model/settings.ts';
import { readRefineConfig } from '../../refine/config.ts';

const READERS: ((root: string) => unknown)[] = [
  readArcSettings,
  loadPrices,
  readCodeSettings,
  readRefineConfig,
  readLearnSettings,
];

/** Reads every section of `.stoa.json`, so that a mistake shows before a workflow meets it. */
export function checkSettings(root: string): string {
  for (const read of READERS) read(root);
  return existsSync(join(root, '.stoa.json')) ? '.stoa.json is valid' : 'the defaults (no .stoa.json)';
}
