// The evidence as text, a page at a time.
import { timestamp, truncate } from '../../../platform/text.ts';
import { excerpt } from '../data/excerpt.ts';
import type { EvidenceStore, KeptEvidence } from './store.ts';

export interface Page {
  text: string;
  lines_total: number;
  next_line?: number;
}

const PAGE_CHARACTERS = 20_000;
const LINE_CHARACTERS = 2000;

function taskLines({ timelines }: KeptEvidence): string[] {
  return timelines.flatMap(({ taskId, name, status, agent, dependsOn, description, criteria, entries }) => [
    `## ${excerpt(name)} (${taskId}): ${status}, ${agent ?? 'unassigned'}`,
    `Depends on: ${dependsOn ? dependsOn.join(', ') || 'nothing' : 'not known'}`,
    ...`Description: ${description || 'none'}`.split('\n'),
    ...(criteria === undefined ? [] : `Criteria: ${criteria || 'none'}`.split('\n')),
    ...entries.map(({ at, type, text }) => `- ${at ? timestamp(new Date(at)) : ''} ${type} ${excerpt(text, 500)}`),
  ]);
}

function linesOf(store: EvidenceStore, what: string): string[] {
  const evidence = store.require();
  if (what === 'tasks') return taskLines(evidence);
  if (what === 'signals') return [...evidence.discrepancies, ...evidence.signals].map((each) => JSON.stringify(each));
  return store.log(what).lines;
}

/** `what` is a pane's id, `tasks` or `signals`. */
export function pageOf(store: EvidenceStore, what: string, fromLine: number): Page {
  const lines = linesOf(store, what);
  let text = '';
  let next = fromLine;
  for (; next <= lines.length && text.length < PAGE_CHARACTERS; next++) {
    text += `${next}\t${truncate(lines[next - 1] ?? '', LINE_CHARACTERS)}\n`;
  }
  return { text, lines_total: lines.length, next_line: next <= lines.length ? next : undefined };
}
