import { join } from 'node:path';
import { readText } from '../../../platform/files.ts';
import { resolveInside } from '../../../platform/paths.ts';
import { someOf } from '../../../platform/text.ts';
import { inlineCode } from '../../../view/markdown/escape.ts';
import type { Work } from '../../model/mode.ts';
import type { Chunk, Problem } from '../../model/run.ts';
import { isByPerson } from '../../queue/store/marks.ts';
import { factsOf } from '../../queue/text/facts.ts';
import { lintProse } from '../../queue/text/prose.ts';
import { isOverview, shapeFor } from './briefs.ts';
import { checkEnding, checkExports, checkHeader, checkPlaceholders, checkSubstance, exportsOf } from './checks.ts';
import { checkChildren, ownPart } from './folder.ts';
import { readNote } from './note.ts';
import type { DiagramFindings } from './system/diagrams.ts';
import { checkCitations, findUnverified } from './verify.ts';

const SHOWN_UNVERIFIED = 30;
const OVERVIEW_GUIDE =
  'This note opens the site. Reject it unless a newcomer learns from it what the system is for and, where it has entry points, what happens from the main ones.';

async function diagramFindings(work: Work, text: string): Promise<DiagramFindings> {
  if (!/mermaid/i.test(text)) return { problems: [], unchecked: [] };
  return (await import('./system/diagrams.ts')).checkDiagrams(work, text);
}

export async function validateNote(work: Work): Promise<Problem[]> {
  const { run, entry, text: source } = work;
  const [path = ''] = entry.targets;
  const text = readText(join(run.project.root, path)) ?? '';
  const shape = shapeFor(work);
  const note = readNote(shape === 'folder' ? ownPart(text) : text);
  const targetWords = shape === 'code' || shape === 'text' ? run.config.targetWords : undefined;
  return [
    ...checkHeader(note, entry),
    ...checkSubstance(note, shape),
    ...(shape === 'folder'
      ? checkChildren(work, text)
      : checkExports(note, exportsOf(entry, await factsOf(entry, source)))),
    ...(await checkCitations(work, note, path)),
    ...(await diagramFindings(work, text)).problems,
    ...checkPlaceholders(note, source),
    ...checkEnding(note),
    ...(isByPerson(entry) ? [] : lintProse(note.text, { targetWords, source })),
  ];
}

export async function validateReport(
  work: Work,
  { startLine, endLine, report }: Chunk,
  text: string,
): Promise<Problem[]> {
  const note = readNote(text);
  const facts = await factsOf(work.entry, work.text);
  return [
    ...checkSubstance(note, 'folder'),
    ...checkExports(note, exportsOf(work.entry, facts, startLine, endLine)),
    ...(await checkCitations(work, note, report)),
    ...checkPlaceholders(note, work.text),
    ...checkEnding(note),
  ];
}

export async function briefMaster(work: Work): Promise<string> {
  const text = readText(resolveInside(work.run.project.root, work.entry.targets[0] ?? '')) ?? '';
  const names = (await findUnverified(work, readNote(ownPart(text)))).slice(0, SHOWN_UNVERIFIED);
  const { unchecked } = await diagramFindings(work, text);
  return [
    isOverview(work) && OVERVIEW_GUIDE,
    names.length > 0 &&
      `These are nowhere in the project: ${names.map(inlineCode).join(', ')}. Reject the note unless each is a real name from a library, a tool or the system, or the note gives it as an example or says that it does not exist.`,
    unchecked.length > 0 &&
      `Code could not check these arrows: ${someOf(unchecked, SHOWN_UNVERIFIED)}. Reject the note unless the source bears each one out.`,
  ]
    .filter(Boolean)
    .join('\n');
}
