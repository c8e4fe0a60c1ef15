// One of the contract's commands, such as the build or the tests.
import { runCommand } from '../../../evidence/command.ts';
import { failureExcerpt } from '../../../evidence/failure-excerpt.ts';
import { plural } from '../../../platform/text.ts';
import type { RunView } from '../../model/mode.ts';
import type { Entry, Run } from '../../model/run.ts';
import { findBlamed } from './blame.ts';
import { contractOf } from './contract.ts';
import { guardSources } from './guard-sources.ts';
import { contractPermit } from './permits.ts';
import type { Outcome } from './results.ts';

const EXCERPT_CHARACTERS = 2000;

/** Output with its paths made relative, so that it reads alike in every clone. */
export function withoutRoot({ project: { root } }: Run, output: string): string {
  return output.replaceAll(`file://${root}/`, '').replaceAll(`${root}/`, '');
}

/** A failure that points at nobody falls on `inHand`. */
export async function runContractCommand(command: string, view: RunView, inHand?: Entry): Promise<Outcome> {
  const { run, manifest, signal } = view;
  const { commandMinutes } = contractOf(run);
  const spec = { command, cwd: run.project.root, timeoutMs: commandMinutes * 60_000, signal };
  const { value, damage } = await guardSources(run, manifest.entries, () => runCommand(spec, contractPermit(run)));
  const { exitCode, timedOut, notStarted } = value;
  const failed = (how: string, blamed: Entry[] = []): Outcome => ({
    result: { command, passed: false, exitCode, failure: `\`${command}\` ${how}` },
    blamed,
  });
  if (damage) return failed(damage);
  if (exitCode === 0) return { result: { command, passed: true, exitCode }, blamed: [] };
  const output = withoutRoot(run, value.output);
  const excerpt = failureExcerpt(output, EXCERPT_CHARACTERS);
  if (notStarted) return failed(`could not start. Install what it needs:\n${excerpt}`);
  const ending = timedOut
    ? `was stopped after ${plural(commandMinutes, 'minute')}`
    : `exited ${exitCode ?? 'by a signal'}`;
  const named = await findBlamed(output, view);
  return failed(
    excerpt ? `${ending}:\n${excerpt}` : `${ending}, with no output.`,
    named.length === 0 && inHand ? [inHand] : named,
  );
}
