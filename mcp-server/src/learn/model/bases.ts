// All that an idle hook needs to know about learn runs.
import { existsSync, readdirSync } from 'node:fs';

/** The folders that may hold runs. It takes one look-up, and one more where the project has a docs folder. */
export function learnBases(root: string): string[] {
  const parents = existsSync(root) ? readdirSync(root).filter((name) => /^(docs|\.stoa)$/i.test(name)) : [];
  return parents.map((name) => `${name}/learn`).filter((base) => existsSync(`${root}/${base}/`));
}
