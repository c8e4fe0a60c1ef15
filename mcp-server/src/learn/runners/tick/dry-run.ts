// All that a tick needs, checked without starting an agent or changing a file.
import { agentEnvironment, requireClient } from '../../../client/headless.ts';
import { Refusal } from '../../../platform/errors.ts';
import { runProcess } from '../../../platform/process.ts';
import { oneLine } from '../../../platform/text.ts';
import type { Run } from '../../model/run.ts';
import { readSettings } from '../../model/settings.ts';
import type { CallControl } from '../../queue/scope/scan.ts';
import { readStatus, type Status } from '../../queue/work/status.ts';
import { chooseAgent, runnerOf, type TickOptions } from './options.ts';
import { runnerCommand } from './runner.ts';
import { checkDisks, checkSpaceLimits } from './space.ts';

export interface DryRun {
  run: string;
  /** The client's path, or the runner template. */
  agent: string;
  workers: number;
  disk: string;
  status: Status;
}

const PATIENCE_MS = 60_000;

async function checkClient(cwd: string): Promise<string> {
  const client = requireClient();
  const env = agentEnvironment('worker');
  const { exitCode, stdout, output } = await runProcess([client, 'auth', 'status'], {
    cwd,
    env,
    timeoutMs: PATIENCE_MS,
  });
  if (exitCode === 0) return client;
  throw new Refusal(
    /"loggedIn":\s*false/.test(stdout)
      ? 'Claude Code is not signed in here. Run `claude auth login`, or put ANTHROPIC_API_KEY or CLAUDE_CODE_OAUTH_TOKEN in a file that only you can read and name it with --env-from.'
      : `${client} does not run: ${oneLine(output) || 'it gave no answer'}`,
  );
}

async function checkRunner(template: string, cwd: string): Promise<string> {
  const command = runnerCommand(template);
  if (typeof command === 'string') return template;
  const [shell, , script = ''] = command;
  const parsed = await runProcess([shell, '-n', '-c', script], { cwd });
  if (parsed.exitCode !== 0) throw new Refusal(`The runner template is not valid shell: ${oneLine(parsed.stderr)}`);
  const program = /^(?:\w+=[\w./-]*\s+)*([\w./-]+)(?:\s|$)/.exec(script)?.[1];
  const found = program && (await runProcess([shell, '-c', 'command -v -- "$0"', program], { cwd }));
  if (found && found.exitCode !== 0) throw new Refusal(`The runner template starts ${program}, which was not found.`);
  return template;
}

export async function dryRun(run: Run, options: TickOptions, control: CallControl): Promise<DryRun> {
  const { root } = run.project;
  const workers = options.workers ?? readSettings(root).workers;
  chooseAgent(options);
  checkSpaceLimits();
  const disk = checkDisks(run.project);
  if (disk.level === 'blocked') throw new Refusal(`blocked_disk_space: ${disk.message}`);
  const runner = runnerOf(options);
  const agent = await (runner ? checkRunner(runner, root) : checkClient(root));
  return { run: run.id, agent, workers, disk: disk.message, status: await readStatus(run, control) };
}
