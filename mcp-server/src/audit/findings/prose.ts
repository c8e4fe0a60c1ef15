// A summary or a justification is free text, and the way by which a rejected claim could still reach the report.
import { classifyPath, countLines } from '../../code/index.ts';
import { stringsIn } from '../../platform/collections.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Audit } from '../model/audit.ts';
import { sourcesOf } from './for-audit.ts';
import type { Sources } from './sources.ts';
import { recordsOf } from './store.ts';
import { requireNoCaller } from './unused.ts';
import { namesCalledUnused } from './wording.ts';

const PLACE = /(?<![^\s`'"([])((?:[\w@.-]+\/)*[\w.-]+\.[a-z]+):(\d+)\b/g;

/** Prose often gives only the end of a path. */
async function placeExists(sources: Sources, path: string, line: number): Promise<boolean> {
  const namesakes = (await sources.listing()).files.flatMap((each) =>
    each.path.endsWith(`/${path}`) ? each.path : [],
  );
  return [path, ...namesakes]
    .map((each) => sources.open(each))
    .some((each) => 'text' in each && line <= countLines(each.text));
}

/** Refuses a place that does not exist, a refuted finding, or an "unused" with a caller, in any text of `written`. */
export async function checkProse(audit: Audit, written: unknown, signal: AbortSignal): Promise<void> {
  const sources = sourcesOf(audit, signal);
  const text = stringsIn(written).join('\n');
  const refuted = recordsOf(audit).refuted.find(({ finding }) => new RegExp(`\\b${finding.id}\\b`).test(text));
  if (refuted) throw new Refusal(`${refuted.finding.id} was refuted, so leave it out. The report lists it as refuted.`);
  for (const [place, path = '', line] of text.matchAll(PLACE)) {
    if (classifyPath(path).isCode && !(await placeExists(sources, path, Number(line))))
      throw new Refusal(`Your text cites ${place}, which does not exist. Mend that, or leave it out.`);
  }
  for (const name of new Set(namesCalledUnused(text))) {
    if (text.includes(`\`${name}`) || text.includes(`${name}()`)) await requireNoCaller(sources, name);
  }
}
