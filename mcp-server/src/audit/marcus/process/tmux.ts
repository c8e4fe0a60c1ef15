// tmux finds its own server: the one that this process runs inside, else the user's default one.
// It is only ever given ids that it made itself, so no name can be taken for a pattern, an option or a command.
import { tmpdir } from 'node:os';
import { findProgram } from '../../../platform/environment.ts';
import { Refusal } from '../../../platform/errors.ts';
import { randomId } from '../../../platform/hash.ts';
import { runProcess } from '../../../platform/process.ts';
import { oneLine } from '../../../platform/text.ts';

export class TmuxUnavailable extends Refusal {}

const FIELDS = [
  'session_name',
  'pane_id',
  'pane_pid',
  'pane_tty',
  'pane_dead',
  'pane_input_off',
  'pane_current_path',
  'pane_title',
  'host',
  'window_name',
  'automatic-rename',
  'alternate_on',
  'history_size',
  'history_limit',
] as const;

export type TmuxPane = Record<(typeof FIELDS)[number], string>;

const LIMIT_MS = 60_000;
const TALL_ROWS = '500';
const MAX_LOG_BYTES = 128 * 2 ** 20;

async function tmux(args: string[], input?: string): Promise<string> {
  const program = findProgram('tmux');
  if (!program) throw new TmuxUnavailable('tmux is not installed.');
  const options = { cwd: tmpdir(), input, timeoutMs: LIMIT_MS, keepBytes: MAX_LOG_BYTES };
  const { exitCode, stdout, stderr, timedOut } = await runProcess([program, '-u', ...args], options);
  if (exitCode === 0) return stdout;
  throw new TmuxUnavailable(timedOut ? 'tmux does not answer.' : `tmux says: ${oneLine(stderr)}.`);
}

/** The panes of the session with exactly this name. */
export async function listPanes(session: string): Promise<TmuxPane[]> {
  const gone = new TmuxUnavailable(`The tmux session ${session} is gone, or never existed.`);
  const listed = await tmux(['list-sessions', '-F', '#{session_id} #{session_name}']).catch((error: Error) => {
    throw /no server running|No such file|Connection refused|server exited/.test(error.message) ? gone : error;
  });
  const id = [...listed.matchAll(/^(\$\d+) (.*)$/gm)].find(([, , name]) => name === session)?.[1];
  if (!id) throw gone;
  // A title or a path may hold any character.
  const separator = `<${randomId()}>`;
  const format = FIELDS.map((field) => `#{${field}}${separator}`).join('');
  const rows = (await tmux(['list-panes', '-s', '-t', id, '-F', format])).split(`${separator}\n`).filter(Boolean);
  return rows.map((row) => {
    const values = row.split(separator);
    return Object.fromEntries(FIELDS.map((field, index) => [field, values[index] ?? ''])) as TmuxPane;
  });
}

function capture(pane: TmuxPane, ...options: string[]): Promise<string> {
  return tmux(['capture-pane', '-p', '-J', ...options, '-t', pane.pane_id]);
}

/** What the pane shows, after up to `back` lines of its scrollback. */
export function captureScreen(pane: TmuxPane, back = 0): Promise<string> {
  return capture(pane, '-S', String(pane.alternate_on === '1' ? 0 : -back));
}

/** All that tmux still has. A full-screen program hides the screen from before it, which is put back in its place. */
export async function captureAll(pane: TmuxPane): Promise<string> {
  if (pane.alternate_on !== '1') return capture(pane, '-S', '-');
  const scrollback = pane.history_size === '0' ? '' : await capture(pane, '-S', '-', '-E', '-1');
  return `${scrollback}${(await capture(pane, '-a', '-q')).trimEnd()}\n${await capture(pane)}`;
}

/** A full-screen program has no scrollback, but draws more in a taller window. The size is put back afterwards. */
export async function whileTall<Result>(pane: TmuxPane, work: () => Promise<Result>): Promise<Result> {
  const onWindow = async (command: string, ...args: string[]): Promise<string> =>
    (await tmux([command, '-t', pane.pane_id, ...args])).trim();
  const [height = '', layout = ''] = (await onWindow('display', '-p', '#{window_height} #{window_layout}')).split(' ');
  const sizing = await onWindow('show-options', '-wv', 'window-size');
  await onWindow('resize-window', '-y', TALL_ROWS);
  try {
    return await work();
  } finally {
    await onWindow('resize-window', '-y', height);
    await onWindow('select-layout', layout);
    await onWindow('set-option', ...(sizing ? ['-w', 'window-size', sizing] : ['-wu', 'window-size']));
  }
}

/** Unlike `send-keys`, a paste knows no key names, and reaches no other pane when panes are synchronized. */
export async function paste(pane: TmuxPane, text: string, { bracketed }: { bracketed: boolean }): Promise<void> {
  const buffer = `stoa-${randomId()}`;
  await tmux(['load-buffer', '-b', buffer, '-'], text);
  await tmux(['paste-buffer', '-d', ...(bracketed ? ['-p'] : []), '-b', buffer, '-t', pane.pane_id]);
}
