// The contract's commands: when they run, what a failure sends back, and the record that the completion gate reads.

import { runCommand } from '../../../evidence/command.ts';
import { failureExcerpt } from '../../../evidence/failure-excerpt.ts';
import { wasNotStarted } from '../../../evidence/output.ts';
import { Refusal } from '../../../platform/errors.ts';
import { writeAtomic } from '../../../platform/files.ts';
import { sha256 } from '../../../platform/hash.ts';
import { withLock } from '../../../platform/lock.ts';
import { resolveInside } from '../../../platform/paths.ts';
import { openStore } from '../../../platform/store.ts';
import { plural } from '../../../platform/text.ts';
import { announce } from '../../model/events.ts';
import type { RunView } from '../../model/mode.ts';
import type { Entry, Problem, Run } from '../../model/run.ts';
import { modeOf } from '../../model/run.ts';
import { artifactHash, readIfFile } from '../../queue/store/hashes.ts';
import { editedByPerson } from '../../queue/store/marks.ts';
import { keepCopy } from '../../queue/store/retired.ts';
import { withRunState } from '../../queue/store/run-state.ts';
import { failEntry } from '../../queue/work/attempts.ts';
import { findBlamed } from './blame.ts';
import { contractOf } from './contract.ts';
import { runFlag } from './documents.ts';
import { contractPermit } from './permits.ts';
import { type CommandResult, resultsFor, saveResults } from './results.ts';

const EXCERPT_CHARACTERS = 2000;

export interface Verified {
  results: CommandResult[];
  /** Those whose work the failure points at. */
  blamed: Entry[];
}

function digestOf({ run, manifest }: RunView, hashOf: (entry: Entry) => string): string {
  const files = manifest.entries.map((entry) => `${entry.id}${entry.hash}${hashOf(entry)}`);
  return sha256(JSON.stringify([contractOf(run).commands, files]));
}

/** Puts back each source that is no longer as it was. The other version is kept, since a person may have saved it. */
function restoreSources(run: Run, sources: Map<string, Buffer | undefined>): string[] {
  return [...sources].flatMap(([path, content]) => {
    const place = resolveInside(run.project.root, path);
    if (!content || readIfFile(place)?.equals(content)) return [];
    keepCopy(run, path);
    writeAtomic(place, content);
    return path;
  });
}

/** `evidence` is the output in which to look for the culprit; absent where no worker is at fault. */
async function runOne(command: string, view: RunView): Promise<{ result: CommandResult; evidence?: string }> {
  const { run, manifest, signal } = view;
  const { root } = run.project;
  const { commandMinutes } = contractOf(run);
  const sources = new Map(manifest.entries.map(({ path }) => [path, readIfFile(resolveInside(root, path))]));
  const spec = { command, cwd: root, timeoutMs: commandMinutes * 60_000, signal };
  let changed: string[] = [];
  const { exitCode, timedOut, notStarted, output } = await runCommand(spec, contractPermit(run)).finally(() => {
    changed = restoreSources(run, sources);
  });
  const failed = (how: string): CommandResult => ({
    command,
    passed: false,
    exitCode,
    failure: `\`${command}\` ${how}`,
  });
  if (changed.length > 0) {
    const first = changed.slice(0, 5).join(', ');
    const how = `ran while ${plural(changed.length, 'source')} changed (${first}). The earlier content is back, and the other is in ${run.root}/.retired. A contract's command must leave the sources alone.`;
    return { result: failed(how) };
  }
  if (exitCode === 0) return { result: { command, passed: true, exitCode } };
  const text = output.replaceAll(`file://${root}/`, '').replaceAll(`${root}/`, '');
  const excerpt = failureExcerpt(text, EXCERPT_CHARACTERS);
  if (notStarted) return { result: failed(`could not start. Install what it needs:\n${excerpt}`) };
  const ending = timedOut
    ? `was stopped after ${plural(commandMinutes, 'minute')}`
    : `exited ${exitCode ?? 'by a signal'}`;
  return { result: failed(excerpt ? `${ending}:\n${excerpt}` : `${ending}, with no output.`), evidence: text };
}

/** `entries` are as they were tested: one that has moved on since is left alone. */
function sendBack(run: Run, entries: Entry[], reason: string): Promise<void> {
  return withRunState(run, async (state) => {
    for (const { id, artifactHash: asTested } of entries) {
      const entry = state.set.byId(id);
      if (!entry || entry.mark === '[ ]' || entry.artifactHash !== asTested) continue;
      const onDisk = artifactHash(run, entry.targets);
      if (onDisk && onDisk !== asTested) state.save(entry, editedByPerson(entry, onDisk));
      await failEntry(state, await modeOf(run), entry, [reason.replaceAll('\n', ' ⏎ ')]);
    }
  });
}

/**
 * Runs the commands up to the first failure, and sends back the entries that it points at, but for `inHand`,
 * whose caller does that. A failure that points at nobody falls on `inHand`. Never call it under the run's lock.
 */
export function verifyTargets(view: RunView, inHand?: Entry): Promise<Verified> {
  const { run } = view;
  const { commands, commandMinutes } = contractOf(run);
  const verify = async (): Promise<Verified> => {
    if (!contractPermit(run).isGranted()) throw new Refusal(permissionAdvice(run));
    const digest = digestOf(view, ({ targets }) => artifactHash(run, targets));
    const known = inHand && resultsFor(run, digest);
    if (known?.every(({ passed }) => passed)) return { results: known, blamed: [] };
    const tested = view.manifest.entries.map((entry) => ({ ...entry }));
    const results: CommandResult[] = [];
    let blamed: Entry[] = [];
    for (const command of commands) {
      const { result, evidence } = await runOne(command, view);
      results.push(result);
      if (evidence !== undefined) blamed = await findBlamed(evidence, view);
      if (evidence !== undefined && blamed.length === 0 && inHand) blamed = [inHand];
      if (!result.passed) break;
    }
    saveResults(run, digest, results);
    const failure = results.at(-1)?.failure;
    await announce(run, { type: 'verified', commands: results.map(({ command }) => command), failure, blamed });
    const others = tested.filter(({ id }) => id !== inHand?.id && blamed.some((each) => each.id === id));
    if (failure && others.length > 0) await sendBack(run, others, failure);
    return { results, blamed };
  };
  const waitMs = (commands.length * commandMinutes + 1) * 60_000;
  return withLock(openStore(run.project, 'learn', `.commands-${run.id}`), verify, { waitMs });
}

/** The commands judge the whole, so they wait for the last open source. */
function isDue({ run, manifest: { entries } }: RunView, inHand?: Entry): boolean {
  const isWhole = entries.length > 0 && entries.every(({ id, mark }) => mark !== '[ ]' || id === inHand?.id);
  return isWhole && contractOf(run).commands.length > 0 && contractPermit(run).isGranted();
}

function currentResults(view: RunView): CommandResult[] | undefined {
  const digest = digestOf(view, (entry) => entry.artifactHash);
  return resultsFor(view.run, digest);
}

/** For when the whole changed with no submission, as when a source was deleted. */
export async function verifyIfDue(view: RunView): Promise<void> {
  if (isDue(view) && !currentResults(view)) await verifyTargets(view);
}

export async function commandProblems(view: RunView, entry: Entry): Promise<Problem[]> {
  const { run } = view;
  if (!isDue(view, entry)) return [];
  const hashOf = (each: Entry): string => (each.id === entry.id ? artifactHash(run, each.targets) : each.artifactHash);
  if (resultsFor(run, digestOf(view, hashOf))?.every(({ passed }) => passed)) return [];
  const { results, blamed } = await verifyTargets(view, entry);
  const message = results.at(-1)?.failure;
  return message && blamed.some(({ id }) => id === entry.id) ? [{ kind: 'command_failed', message }] : [];
}

function permissionAdvice(run: Run): string {
  const commands = JSON.stringify(contractOf(run).commands);
  return `The contract's commands need the user's permission in this clone: ${commands}. In a session, call runContractCommands with them. In a terminal, read them and run \`stoa learn verify --permit${runFlag(run)}\`.`;
}

/** The commands' part of the completion gate. It runs nothing. */
export function checkCommands(view: RunView): Problem[] {
  const { run } = view;
  if (contractOf(run).commands.length === 0) return [];
  const results = currentResults(view);
  const failure = results?.at(-1)?.failure;
  if (results && !failure) return [];
  if (!contractPermit(run).isGranted()) return [{ kind: 'commands_not_permitted', message: permissionAdvice(run) }];
  const again = `runContractCommands, or \`stoa learn verify${runFlag(run)}\``;
  if (!failure)
    return [
      { kind: 'commands_not_run', message: `The commands have not run on these targets. Run them with ${again}.` },
    ];
  const remedy = wasNotStarted(results?.at(-1)?.exitCode ?? null, failure)
    ? 'Then'
    : 'Reject the source at fault with reviewWork, or mend the cause and';
  const message = `${failure}\n${remedy} run the commands again with ${again}.`;
  return [{ kind: 'command_failed', message }];
}
