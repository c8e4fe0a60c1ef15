// The output root belongs to one run: no source lies in it, and all that does traces to one.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { classifyPath } from '../../../code/files/classify.ts';
import { listPaths } from '../../../code/files/paths.ts';
import { Refusal } from '../../../platform/errors.ts';
import { stoaCommand } from '../../../platform/plugin-root.ts';
import { someOf } from '../../../platform/text.ts';
import type { Locking, RunView } from '../../model/mode.ts';
import { showPath } from '../../model/paths.ts';
import type { Entry, Problem, Run } from '../../model/run.ts';
import { modeOf } from '../../model/run.ts';
import { otherRuns } from '../../queue/store/locate.ts';
import { readEntries } from '../../queue/store/run-state.ts';
import { contractOf, isWithinAnyCase } from './contract.ts';
import { runFlag } from './documents.ts';
import { matches, planFor } from './mapping.ts';

const SHOWN_PATHS = 5;
const NO_COMMANDS = 'The contract has no commands, so nothing will run the targets.';
const NO_CASES = "The contract has no cases, so the targets' behaviour will not be compared with the sources'.";

function some(paths: string[]): string {
  return someOf(paths.map(showPath), SHOWN_PATHS);
}

function targetsOf(entries: readonly Entry[]): Set<string> {
  return new Set(entries.flatMap(({ targets }) => targets.map((target) => target.normalize())));
}

/** What git ignores, and what builds and package managers leave, is nobody's target. */
async function untraced(run: Run, entries: readonly Entry[], signal: AbortSignal): Promise<string[]> {
  const { outputRoot, keep } = contractOf(run);
  const folder = join(run.project.root, outputRoot);
  if (!existsSync(folder)) return [];
  const targets = targetsOf(entries);
  const isByProduct = (path: string): boolean =>
    /^(generated|vendored)$/.test(classifyPath(path).role) || /(^|\/)\.git(ignore|keep|attributes)$/.test(path);
  return (await listPaths(folder, { signal })).files
    .filter(({ path }) => !isByProduct(path) && !keep.some((pattern) => matches(pattern, path)))
    .map(({ path }) => `${outputRoot}/${path}`)
    .filter((path) => !targets.has(path.normalize()));
}

export async function findStrays({ run, manifest, signal }: RunView): Promise<Problem[]> {
  return (await untraced(run, manifest.entries, signal)).map((path) => ({
    kind: 'untraced_target',
    path,
    message: `${showPath(path)} lies in the output root and traces to no source. Move it out, or have git ignore it.`,
  }));
}

async function refuseOtherRuns(run: Run): Promise<void> {
  const { outputRoot } = contractOf(run);
  for (const other of otherRuns(run)) {
    const roots = (await modeOf(other)).outputRoots?.(other) ?? [];
    const shared = roots.find((root) => isWithinAnyCase(root, outputRoot) || isWithinAnyCase(outputRoot, root));
    if (shared) {
      const undo = ` To change its contract, run \`${stoaCommand(`learn rollback --keep-targets${runFlag(other)}`)}\` first.`;
      throw new Refusal(
        `Nothing was locked: the run in ${other.root} already writes to ${shared}, under another frozen contract. Choose another outputRoot, or give no contract to extend that run.${other.config.mode === 'transform' ? undo : ''}`,
      );
    }
    const theirs = readEntries(other).files.flatMap(({ path }) => (isWithinAnyCase(outputRoot, path) ? path : []));
    if (theirs.length > 0) {
      throw new Refusal(
        `Nothing was locked: the output root ${outputRoot} holds sources of the run in ${other.root} (${some(theirs)}). Choose another outputRoot.`,
      );
    }
  }
}

function refuseSharedTargets(entries: Entry[]): void {
  const owners = new Map<string, Entry>();
  for (const entry of entries) {
    for (const target of entry.targets) {
      const rival = owners.get(target);
      if (rival && [rival, entry].some(({ mapping }) => mapping === 'one_to_one')) {
        throw new Refusal(
          `Nothing was locked: ${showPath(rival.path)} and ${showPath(entry.path)} have the same target, ${showPath(target)}. Map both many_to_one, or give one a rule of its own.`,
        );
      }
      owners.set(target, entry);
    }
  }
}

export async function checkLock({ run, before, entries, paths, inScope, signal }: Locking): Promise<string[]> {
  const contract = contractOf(run);
  const { outputRoot } = contract;
  const targets = targetsOf([...before.entries, ...entries]);
  const isSource = (path: string): boolean => !targets.has(path) && inScope(path) && !!planFor(path, contract);
  const held = isWithinAnyCase(run.base, outputRoot)
    ? []
    : paths.filter((path) => isWithinAnyCase(outputRoot, path) && isSource(path));
  // A scope of the whole project leaves no place outside itself.
  const isWhole = inScope('any file');
  const taken = isWhole || isWithinAnyCase(run.base, outputRoot) ? [] : [...targets].filter(inScope);
  if (held.length + taken.length > 0) {
    const how = held.length > 0 ? `it holds ${some(held)}` : `the scope would take in its targets, ${some(taken)}`;
    throw new Refusal(
      `Nothing was locked: the output root ${outputRoot} overlaps the sources: ${how}. Choose a folder outside the scope${entries.length > 0 ? `, or add !${outputRoot} to the scope` : ''}.`,
    );
  }
  refuseSharedTargets(entries);
  await refuseOtherRuns(run);
  const foreign = before.entries.length === 0 && entries.length > 0 ? await untraced(run, entries, signal) : [];
  if (foreign.length > 0) {
    throw new Refusal(
      `Nothing was locked: the output root ${outputRoot} holds files that trace to no source: ${some(foreign)}. Name them in the contract's "keep" (globs from the output root), or choose an empty folder.`,
    );
  }
  const idle = contract.mappings.filter(({ source }) => !entries.some(({ path }) => matches(source, path)));
  const { sourceRoot } = contract;
  const isRootIdle = sourceRoot !== '' && !entries.some(({ path }) => path.startsWith(`${sourceRoot}/`));
  return [
    ...(isRootIdle ? [`No source lies in the sourceRoot "${sourceRoot}", so targets keep their whole paths.`] : []),
    ...idle.map(({ mapping, source }) => `The ${mapping} rule for "${source}" matches no source.`),
    ...(contract.cases ? [] : [contract.commands.length > 0 ? NO_CASES : NO_COMMANDS]),
  ];
}
