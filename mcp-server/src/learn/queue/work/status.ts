// The record, held against the scope and the disk as they are now. It changes nothing in the project.

import * as z from 'zod';
import { Refusal } from '../../../platform/errors.ts';
import { readText } from '../../../platform/files.ts';
import { stoaCommand } from '../../../platform/plugin-root.ts';
import { truncate } from '../../../platform/text.ts';
import { parseTsv } from '../../../platform/tsv.ts';
import { MANIFEST_FILE, runFile, showPath } from '../../model/paths.ts';
import { type Entry, isFolder, MODE_NAMES, modeOf, type Problem, type Run } from '../../model/run.ts';
import { type Survey, survey } from '../lock/relock.ts';
import type { CallControl } from '../scope/scan.ts';
import { readReasons } from '../store/pending.ts';
import { type RunState, viewRunState } from '../store/run-state.ts';
import { isLive } from '../store/runtime.ts';

export const problemSchema = z.strictObject({
  kind: z.string(),
  message: z.string(),
  path: z.string().optional(),
  line: z.number().optional(),
});

const tally = z.strictObject({ open: z.number(), provisional: z.number(), accepted: z.number(), stale: z.number() });

export const statusSchema = z.strictObject({
  run: z.string(),
  root: z.string(),
  mode: z.enum(MODE_NAMES),
  open: z.number().describe('Files and folders at [ ].'),
  provisional: z.number().describe('At [_].'),
  accepted: z.number().describe('At [x], with both hashes still true.'),
  stale: z.number().describe('Changed, new or gone since the lock; counted under no mark.'),
  parked: z.number().describe('Those of `open` that wait for a person.'),
  claimed: z.number(),
  files: tally,
  folders: tally,
  complete: z.boolean(),
  problems: z.array(problemSchema).describe('The first 50.'),
  problemCount: z.number(),
  summary: z
    .array(z.string())
    .optional()
    .describe('For a transform: what was compared by running it, and what was not.'),
});

export type Status = z.output<typeof statusSchema>;

const SHOWN_PROBLEMS = 50;
const REFRESH = 'A refresh takes it in.';

function staleProblems({ changes }: Survey): Map<Entry, Problem> {
  const problems = new Map<Entry, Problem>();
  const add = (entries: Entry[], kind: string, what: (entry: Entry) => string): void => {
    for (const entry of entries) problems.set(entry, { kind, path: entry.path, message: `${what(entry)} ${REFRESH}` });
  };
  const source = ({ path }: Entry): string => showPath(path);
  const artifact = ({ targets }: Entry): string => targets.map(showPath).join(', ');
  const files = (entries: Entry[]): Entry[] => entries.filter((entry) => !isFolder(entry));
  const renamedFrom = new Map(changes.renamed.map(({ from, to }) => [to, source(from)]));
  add(changes.lost, 'artifact_missing', (entry) => `${artifact(entry)} is gone.`);
  add(
    changes.edited,
    'artifact_changed',
    (entry) => `${artifact(entry)} was changed outside the pipeline, and does not count until it is reviewed.`,
  );
  add(
    [...changes.outdated.keys()],
    'artifact_outdated',
    (entry) => `${artifact(entry)} breaks a newer rule, at ${changes.outdated.get(entry)?.[0]}`,
  );
  add(files(changes.changed), 'source_changed', (entry) => `${source(entry)} changed after it was locked.`);
  add(files(changes.added), 'source_added', (entry) => `${source(entry)} is in scope and not in the manifest.`);
  add(
    files(changes.removed),
    'source_removed',
    (entry) => `${source(entry)} is in the manifest and no longer in scope.`,
  );
  add([...renamedFrom.keys()], 'source_renamed', (entry) => `${renamedFrom.get(entry)} became ${source(entry)}.`);
  if (problems.size === 0) {
    // With every file in order, only a damaged folder index can differ.
    const folders = [...changes.changed, ...changes.added, ...changes.removed];
    add(folders, 'folder_changed', (entry) => `The record of ${source(entry)} does not match its contents.`);
  }
  return problems;
}

function checkManifest({ run, set }: RunState): Problem[] {
  const path = `${run.root}/${MANIFEST_FILE}`;
  const wrong = (how: string): Problem[] => [
    { kind: 'manifest_changed', path, message: `${how} A refresh writes it again from the index.` },
  ];
  const text = readText(runFile(run, MANIFEST_FILE));
  if (text === null) return wrong(`${path} is missing.`);
  try {
    const rows = parseTsv(text, ['source_path', 'source_hash', 'target_artifact'], path);
    const entries = rows.map(
      ({ cells: { source_path: name } }) =>
        set.byPath(name) ?? set.byPath(name.normalize('NFC')) ?? set.byPath(name.normalize('NFD')),
    );
    const odd = rows.find(({ cells }, at) => {
      const { hash, targets = [] } = entries[at] ?? {};
      return (
        hash !== cells.source_hash ||
        (targets.length === 1 && targets[0]?.normalize() !== cells.target_artifact.normalize())
      );
    });
    if (odd) return wrong(`${path}, line ${odd.line}, differs from the index.`);
    const listed = new Set(entries);
    const absent = set.files.find((entry) => !listed.has(entry));
    return absent ? wrong(`${path} has lost the row of ${showPath(absent.path)}.`) : [];
  } catch (error) {
    if (error instanceof Refusal) return wrong(error.message);
    throw error;
  }
}

function parkedProblem(run: Run, entry: Entry): Problem {
  const reasons = truncate(readReasons(run, entry).join(' '), 400);
  const message = `${showPath(entry.path)} is parked for a person. ${reasons} Mend ${showPath(entry.targets[0] ?? '')} and refresh, or give it back to the workers with \`${stoaCommand('learn refresh --retry-parked')}\`.`;
  return { kind: 'parked', path: entry.path, message };
}

export async function readStatus(run: Run, control: CallControl): Promise<Status> {
  const mode = await modeOf(run);
  return viewRunState(run, async (state) => {
    const { set, runtime } = state;
    const found = await survey(run, mode, state, control);
    const stale = staleProblems(found);
    const stalePaths = new Set(
      [...stale.keys(), ...found.changes.renamed.map(({ from }) => from)].map(({ path }) => path),
    );
    const received = new Set(found.changes.received.map(({ path }) => path));
    const [files, folders] = [set.files, set.folders].map((entries, ofFolders) => {
      const marks = entries
        .filter(({ path }) => !stalePaths.has(path))
        .map(({ path, mark }) => (received.has(path) ? '[_]' : mark));
      const count = (mark: string): number => marks.filter((each) => each === mark).length;
      const staleCount = [...stale.keys()].filter((entry) => +isFolder(entry) === ofFolders).length;
      return { open: count('[ ]'), provisional: count('[_]'), accepted: count('[x]'), stale: staleCount };
    }) as [Status['files'], Status['files']];
    const sum = (key: keyof Status['files']): number => files[key] + folders[key];
    const allAccepted = sum('open') + sum('provisional') + sum('stale') === 0;
    const parked = [...set.open].filter((entry) => entry.parked && !stalePaths.has(entry.path));
    const typed = runtime.typed.flatMap((path) => set.byPath(path) ?? []).filter(({ mark }) => mark !== '[x]');
    const problems: Problem[] = [
      ...typed.map(({ path, mark }) => ({
        kind: 'typed_mark',
        path,
        message: `The [x] typed for ${showPath(path)} does not count: only a review accepts. It is still ${mark}.`,
      })),
      ...checkManifest(state),
      ...parked.slice(0, SHOWN_PROBLEMS).map((entry) => parkedProblem(run, entry)),
      ...stale.values(),
      ...((await mode.coverage?.({ run, manifest: set, signal: control.signal }, allAccepted)) ?? []),
    ];
    const complete = allAccepted && problems.length === 0;
    return {
      run: run.id,
      root: run.root,
      mode: run.config.mode,
      open: sum('open'),
      provisional: sum('provisional'),
      accepted: sum('accepted'),
      stale: sum('stale'),
      parked: parked.length,
      claimed: state.claims.filter(isLive).length,
      files,
      folders,
      complete,
      summary: await mode.summary?.({ run, manifest: set, signal: control.signal }, complete),
      problems: problems.slice(0, SHOWN_PROBLEMS),
      problemCount: problems.length + Math.max(0, parked.length - SHOWN_PROBLEMS),
    };
  });
}

export function describeCounts({ accepted, provisional, open, stale }: Status['files']): string {
  return `${accepted} accepted, ${provisional} waiting for the master, ${open} open${stale > 0 ? `, ${stale} stale` : ''}`;
}
