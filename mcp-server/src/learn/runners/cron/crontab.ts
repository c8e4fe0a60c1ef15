// The user's crontab. stoa changes only the line that ends in a run's own tag, and keeps every other byte.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { childEnvironment, findProgram } from '../../../platform/environment.ts';
import { Refusal } from '../../../platform/errors.ts';
import { withLock } from '../../../platform/lock.ts';
import { userStateDir } from '../../../platform/store.ts';
import { oneLine } from '../../../platform/text.ts';

// vixie cron and its heirs, then BusyBox.
const NO_CRONTAB = /no crontab for|can't open '[^']*': No such file/i;

export function requireCrontab(): string {
  const program = findProgram('crontab');
  if (program) return program;
  throw new Refusal('There is no `crontab` on PATH. Install cron, or schedule through `loop` or `ci`.');
}

/** Text goes in and out as latin1, which keeps bytes of any encoding as they are. */
function crontab(argument: '-l' | '-', input = ''): string {
  const { status, stdout, stderr, error } = spawnSync(requireCrontab(), [argument], {
    input: Buffer.from(input, 'latin1'),
    env: childEnvironment({ LC_ALL: 'C' }),
    timeout: 30_000,
    maxBuffer: 64 * 1024 * 1024,
  });
  if (status === 0) return stdout.toString('latin1');
  const complaint = oneLine(String(stderr ?? '')) || error?.message || `exit ${status}`;
  // Any other failure to list must not be taken for an empty table, which would then replace the real one.
  if (argument === '-l' && NO_CRONTAB.test(complaint)) return '';
  throw new Refusal(`\`crontab ${argument}\` failed, and the crontab is unchanged: ${complaint}`);
}

/** `command` is shell text. To cron, a bare % ends the command, and what \ means differs between crons. */
export function cronLine(cron: string, command: string, tag: string): string {
  if (/[\n\r]|\\(?!')/.test(command)) {
    throw new Refusal(`A crontab cannot hold ${JSON.stringify(command)}. Set XDG_STATE_HOME to a plainer path.`);
  }
  return `${cron} ${command.replaceAll('%', '\\%')} # ${tag}`;
}

/** Makes `line` the only one with this tag, or with none removes them. */
export function setCronLine(tag: string, line?: string): Promise<void> {
  return withLock(join(userStateDir(), 'crontab'), () => {
    const before = crontab('-l');
    const others = before.split(/(?<=\n)/).filter((each) => !each.trimEnd().endsWith(` # ${tag}`));
    const kept = others.join('');
    const added =
      line === undefined ? '' : `${/[^\n]$/.test(kept) ? '\n' : ''}${Buffer.from(line).toString('latin1')}\n`;
    if (kept + added !== before) crontab('-', kept + added);
  });
}
