import { readHistory } from './history.ts';
import { inferTeam, type Team } from './infer.ts';

export { templateOf } from './conventions.ts';
export type { Commit } from './history.ts';
export type { Contributor, Team } from './infer.ts';
export { contributorsSection, FIRST_PAGE } from './section.ts';

/** The contributors to a folder, from the history of HEAD. Outside git there are none. */
export async function readTeam(folder: string, signal?: AbortSignal): Promise<Team> {
  return inferTeam(await readHistory(folder, signal));
}
