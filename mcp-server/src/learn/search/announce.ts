// Every session in a project with notes starts by running this, so it loads no schema and reads few rows.
import { asRecord } from '../../platform/collections.ts';
import { Refusal } from '../../platform/errors.ts';
import { listFolder, readJson, readText } from '../../platform/files.ts';
import { learnBases } from '../model/bases.ts';
import { CONFIG_FILE, FILE_INDEX } from '../model/paths.ts';
import { parseIndex } from '../queue/store/formats.ts';

const ROWS_READ = 20;

/** A damaged record is for `stoa learn status` to report, and must not trouble a session that is about something else. */
function hasAcceptedNotes(folder: string): boolean {
  try {
    if (asRecord(readJson(`${folder}/${CONFIG_FILE}`)).mode !== 'understand') return false;
    const [header, ...rows] = (readText(`${folder}/${FILE_INDEX}`) ?? '').split('\n');
    const marked = rows.filter((row) => /\[x\]/i.test(row)).slice(0, ROWS_READ);
    return parseIndex([header, ...marked].join('\n'), FILE_INDEX).entries.some(({ mark }) => mark === '[x]');
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

/** One line if the project has accepted notes. It holds no words of the repository's own. */
export function announceNotes(root: string): string | undefined {
  const base = learnBases(root).find((each) => {
    const folder = `${root}/${each}`;
    return [folder, ...listFolder(`${folder}/runs`).map((id) => `${folder}/runs/${id}`)].some(hasAcceptedNotes);
  });
  return (
    base &&
    `This project has reviewed notes on its code in ${base}/: stoa's searchNotes tool gives the passages that answer a question, and marks the stale ones.`
  );
}
