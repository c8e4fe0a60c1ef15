// One entry in hand: its source as locked, its chunks, and the verdict of the validators.

import { decodeSource } from '../../../code/files/content.ts';
import { Refusal } from '../../../platform/errors.ts';
import { readText, refuseLinks } from '../../../platform/files.ts';
import { resolveInside } from '../../../platform/paths.ts';
import { stoaCommand } from '../../../platform/plugin-root.ts';
import { conflictMarkerLines, toLf } from '../../../platform/text.ts';
import type { Mode, RunView, Work } from '../../model/mode.ts';
import { showPath } from '../../model/paths.ts';
import { type Chunk, type Entry, isFolder, type Problem } from '../../model/run.ts';
import type { EntrySet } from '../store/entry-set.ts';
import { artifactHash, contentHash, readIfFile, shortId } from '../store/hashes.ts';
import { chunkReportPath } from '../store/pending.ts';
import { proseLines } from '../text/prose.ts';

const MAX_PROBLEMS = 25;

/** Undefined if the source is gone, or is no longer what was locked. */
export function openWork(view: RunView, entry: Entry): Work | undefined {
  if (isFolder(entry)) return { ...view, entry, text: '' };
  const content = readIfFile(resolveInside(view.run.project.root, entry.path));
  if (!content || contentHash(content) !== entry.hash) return undefined;
  return { ...view, entry, text: toLf(decodeSource(content) ?? '') };
}

export function sourceChanged({ path }: Entry): Problem {
  return {
    kind: 'source_changed',
    path,
    message: `${showPath(path)} changed or went away after it was locked. A refresh (refreshManifest, or \`${stoaCommand('learn refresh')}\`) queues it anew.`,
  };
}

/** The index is repository content, and a claim lets a worker write unasked, so each target is planned again. */
export function checkPlan({ run, entry }: Work, mode: Mode): void {
  const planned = isFolder(entry) ? [mode.planFolder?.(entry.path, run)] : mode.plan(entry.path, run).targets;
  const isTidy = !/(^|\/)(\.\.|\.git)(\/|$)/i.test(entry.path);
  if (!isTidy || JSON.stringify(planned) !== JSON.stringify(entry.targets)) {
    throw new Refusal(
      `The index gives ${showPath(entry.path)} the artifact ${entry.targets.map(showPath).join(', ')}, which is not its place. Run \`${stoaCommand('learn refresh')}\` to mend the index.`,
    );
  }
  for (const target of entry.targets) refuseLinks(resolveInside(run.project.root, target));
}

export async function chunksOf(work: Work, { chunking }: Mode): Promise<Chunk[]> {
  if (!work.entry.chunkSetId || !chunking) return [];
  const ranges = await chunking.cut(work, work.run.config.chunkBytes);
  return ranges.map((range, at) => ({
    ...range,
    number: at + 1,
    count: ranges.length,
    report: chunkReportPath(work.run, work.entry, at + 1),
  }));
}

function notWritten(path: string): Problem {
  return { kind: 'missing_artifact', path, message: `There is no file at ${showPath(path)}. Write it there.` };
}

function capped(problems: Problem[]): Problem[] {
  const rest = problems.length - MAX_PROBLEMS;
  if (rest <= 0) return problems;
  return [
    ...problems.slice(0, MAX_PROBLEMS),
    { kind: 'more', message: `${rest} more will show once these are mended.` },
  ];
}

export async function validateChunk(work: Work, mode: Mode, chunk: Chunk): Promise<Problem[]> {
  const report = readText(resolveInside(work.run.project.root, chunk.report));
  return report === null
    ? [notWritten(chunk.report)]
    : capped((await mode.chunking?.validate(work, chunk, report)) ?? []);
}

/** A source that is about conflicts may show as many markers as it has, and a note on it may give examples as code. */
function checkConflicts({ run, text: source }: Work, path: string): Problem[] {
  const artifact = readText(`${run.project.root}/${path}`) ?? '';
  const isAboutConflicts = source.includes('<<<<<<<');
  const lines = conflictMarkerLines(isAboutConflicts ? proseLines(artifact).lines.join('\n') : artifact);
  if (lines.length === 0 || lines.length <= conflictMarkerLines(source).length) return [];
  const message = `${showPath(path)} holds the markers of an unresolved merge conflict. Resolve it, and delete them.`;
  return [{ kind: 'conflict_markers', path, line: lines[0], message }];
}

export interface Validation {
  problems: Problem[];
  /** Of the very bytes that were validated. */
  artifactHash: string;
  fingerprint: string;
}

export async function validateEntry(work: Work, mode: Mode, stage: 'submit' | 'review'): Promise<Validation> {
  const { run, entry } = work;
  const absent = entry.targets.filter((target) => !readIfFile(resolveInside(run.project.root, target)));
  if (absent.length > 0) return { problems: absent.map(notWritten), artifactHash: '', fingerprint: '' };
  const conflicts = entry.targets.flatMap((target) => checkConflicts(work, target));
  if (conflicts.length > 0)
    return { problems: conflicts, artifactHash: artifactHash(run, entry.targets), fingerprint: '' };
  if (stage === 'submit') await mode.onSubmit?.(work);
  const hash = artifactHash(run, entry.targets);
  const essence = mode.essence?.(work, readText(`${run.project.root}/${entry.targets[0]}`) ?? '');
  const problems = capped(await mode.validate(work, stage));
  return { problems, artifactHash: hash, fingerprint: essence ? shortId('n', essence) : '' };
}

export function checkCopy(set: EntrySet, entry: Entry, { fingerprint }: Validation): Problem[] {
  const original = set.withFingerprint(fingerprint).find((other) => other.hash !== entry.hash && other !== entry);
  if (!original) return [];
  const message = `This is a copy of what was written for ${showPath(original.path)}, whose source differs. Write what is particular to this one.`;
  return [{ kind: 'copy', message }];
}
