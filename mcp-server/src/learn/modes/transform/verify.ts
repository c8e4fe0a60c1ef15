// When the contract's commands and cases run, and what their failures send back.
import { Refusal } from '../../../platform/errors.ts';
import { sha256 } from '../../../platform/hash.ts';
import { withLock } from '../../../platform/lock.ts';
import { stoaCommand } from '../../../platform/plugin-root.ts';
import { openStore } from '../../../platform/store.ts';
import { announce } from '../../model/events.ts';
import type { RunView } from '../../model/mode.ts';
import { type Entry, modeOf, type Problem, type Run } from '../../model/run.ts';
import { artifactHash } from '../../queue/store/hashes.ts';
import { editedByPerson } from '../../queue/store/marks.ts';
import { withRunState } from '../../queue/store/run-state.ts';
import { failEntry } from '../../queue/work/attempts.ts';
import { hashFiles, listCaseFiles } from './case-files.ts';
import { runCase } from './cases.ts';
import { runContractCommand } from './commands.ts';
import { commandsOf, contractOf } from './contract.ts';
import { runFlag } from './documents.ts';
import { contractPermit } from './permits.ts';
import { type CommandResult, lastResults, type Outcome, saveResults } from './results.ts';

export function permissionAdvice(run: Run): string {
  const commands = JSON.stringify(commandsOf(contractOf(run)));
  return `The contract's commands need the user's permission in this clone: ${commands}. In a session, call runContractCommands with them. In a terminal, read them and run \`${stoaCommand(`learn verify --permit${runFlag(run)}`)}\`.`;
}

/** Of all that the results rest on. `entries` have the artifact hashes that are meant. */
async function digestOf({ run, signal }: RunView, entries: readonly Entry[]): Promise<string> {
  const { commands, cases } = contractOf(run);
  const parts: unknown[] = [commands, entries.map(({ id, hash, artifactHash }) => `${id}${hash}${artifactHash}`)];
  const caseFiles = (await listCaseFiles(run, signal)).flatMap(({ inputs, source, target }) => [
    ...inputs,
    ...source,
    ...target,
  ]);
  if (cases) parts.push(cases, hashFiles(run, caseFiles));
  return sha256(JSON.stringify(parts));
}

/** The last results, if they were taken on the files as they are recorded. */
export async function currentResults(
  view: RunView,
  entries = view.manifest.entries,
): Promise<CommandResult[] | undefined> {
  const last = lastResults(view.run);
  return last && last.digest === (await digestOf(view, entries)) ? last.results : undefined;
}

function asOnDisk(run: Run, entry: Entry): Entry {
  return { ...entry, artifactHash: artifactHash(run, entry.targets) };
}

function failuresOf(entry: Entry, outcomes: Outcome[]): CommandResult[] {
  return outcomes.filter(({ blamed }) => blamed.some(({ id }) => id === entry.id)).map(({ result }) => result);
}

/** `entries` are as they were recorded when the commands began: one that has moved on since is left alone. */
function sendBack(run: Run, entries: Entry[], outcomes: Outcome[]): Promise<void> {
  return withRunState(run, async (state) => {
    for (const { id, artifactHash: asTested } of entries) {
      const entry = state.set.byId(id);
      if (!entry || entry.mark === '[ ]' || entry.artifactHash !== asTested) continue;
      const onDisk = artifactHash(run, entry.targets);
      if (onDisk && onDisk !== asTested) state.save(entry, editedByPerson(entry, onDisk));
      const reasons = failuresOf(entry, outcomes).map(({ failure = '' }) => failure.replaceAll('\n', ' ⏎ '));
      await failEntry(state, await modeOf(run), entry, reasons);
    }
  });
}

/** The commands up to the first failure, and if none fails, every case. */
async function runAll(view: RunView, inHand: Entry | undefined): Promise<Outcome[]> {
  const { commands, cases = [] } = contractOf(view.run);
  const outcomes: Outcome[] = [];
  for (const command of commands) {
    outcomes.push(await runContractCommand(command, view, inHand));
    if (!outcomes.at(-1)?.result.passed) return outcomes;
  }
  for (const [at, files] of (await listCaseFiles(view.run, view.signal)).entries()) {
    const terms = cases[at];
    if (terms) outcomes.push(await runCase(view, terms, files, { reuse: inHand !== undefined }));
  }
  return outcomes;
}

/** Sends back the entries that a failure points at, but for `inHand`, whose caller does that. Never call it under the run's lock. */
export function verifyTargets(view: RunView, inHand?: Entry): Promise<Outcome[]> {
  const { run, manifest } = view;
  const contract = contractOf(run);
  const verify = async (): Promise<Outcome[]> => {
    if (!contractPermit(run).isGranted()) throw new Refusal(permissionAdvice(run));
    const recorded = manifest.entries.map((entry) => ({ ...entry }));
    const tested = recorded.map((entry) => asOnDisk(run, entry));
    const known = inHand && (await currentResults(view, tested));
    if (known?.every(({ passed }) => passed)) return known.map((result) => ({ result, blamed: [] }));
    const outcomes = await runAll(view, inHand);
    const results = outcomes.map(({ result }) => result);
    saveResults(run, await digestOf(view, tested), results);
    const blamed = recorded.filter((entry) => failuresOf(entry, outcomes).length > 0);
    const failure = results.find(({ passed }) => !passed)?.failure;
    await announce(run, { type: 'verified', commands: results.map(({ command }) => command), failure, blamed });
    const others = blamed.filter(({ id }) => id !== inHand?.id);
    if (others.length > 0) await sendBack(run, others, outcomes);
    return outcomes;
  };
  const waitMs = (commandsOf(contract).length * contract.commandMinutes + 1) * 60_000;
  return withLock(openStore(run.project, 'learn', `.commands-${run.id}`), verify, { waitMs });
}

/** The commands judge the whole, so they wait for the last open source. */
function isDue({ run, manifest: { entries } }: RunView, inHand?: Entry): boolean {
  const isWhole = entries.length > 0 && entries.every(({ id, mark }) => mark !== '[ ]' || id === inHand?.id);
  return isWhole && commandsOf(contractOf(run)).length > 0 && contractPermit(run).isGranted();
}

/** For when the whole changed with no submission, as when a source was deleted or an input added. */
export async function verifyIfDue(view: RunView): Promise<void> {
  if (isDue(view) && !(await currentResults(view))) await verifyTargets(view);
}

export function problemOf({
  problem = 'command_failed',
  failure = '',
}: Omit<CommandResult, 'problem'> & { problem?: string }): Problem {
  return { kind: problem, message: failure };
}

/** The failures that point at the entry in hand. */
export async function verifyEntry(view: RunView, entry: Entry): Promise<Problem[]> {
  if (!isDue(view, entry)) return [];
  const entries = view.manifest.entries.map((each) => (each.id === entry.id ? asOnDisk(view.run, each) : each));
  if ((await currentResults(view, entries))?.every(({ passed }) => passed)) return [];
  return failuresOf(entry, await verifyTargets(view, entry)).map(problemOf);
}
