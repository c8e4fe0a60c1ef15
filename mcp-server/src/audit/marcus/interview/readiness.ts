// Whether what is pasted into a pane reaches a coding agent, and nothing else.
// tmux's own `pane_current_command` cannot tell: under Marcus's launch script it says `bash` while the agent runs.
import { spawnSync } from 'node:child_process';
import { closeSync, constants, openSync } from 'node:fs';
import { childEnvironment } from '../../../platform/environment.ts';
import type { Worker } from '../process/log.ts';
import { PROMPT_LINES } from '../process/stalls.ts';
import { captureScreen, listPanes, type TmuxPane, TmuxUnavailable } from '../process/tmux.ts';

const AGENT_NAMES = 'claude|codex|gemini|opencode|aider|goose|amp|copilot|cursor-agent|qwen';
const INTERPRETER = /^(?:\S*\/)?(?:node|bun|deno|python[\d.]*)(?: -\S+)* /;
const AGENT = new RegExp(
  String.raw`^(?:\S*/)?(?:(?:${AGENT_NAMES})(?:\.[cm]?js|\.exe)?|claude-code/cli\.js|claude/versions/[\d.]+)(?: |$)`,
);
// Enter would answer a dialog, and in the agent's shell mode it would run the text.
const DIALOG =
  /Enter to (?:confirm|select|continue)|Press enter|Do you want to (?:proceed|make this edit|create)|^[\s│]*[❯›>●] 1\. Yes/im;
const SHELL_MODE = /^[─╭].*\n[\s│]*!(?:\s|$)|shell mode enabled/m;

function ask(program: string, args: string[], input: number | 'ignore' = 'ignore'): string {
  const options = { encoding: 'utf8', timeout: 10_000, env: childEnvironment({ LC_ALL: 'C' }) } as const;
  return spawnSync(program, args, { ...options, stdio: [input, 'pipe', 'ignore'] }).stdout ?? '';
}

function foregroundCommands(tty: string): string[] {
  const listing = ask('ps', ['-ww', '-t', tty.replace(/^\/dev\//, ''), '-o', 'stat=', '-o', 'args=']);
  return [...listing.matchAll(/^\s*[^\sZT]*\+\S*\s+(.*)$/gm)].map(([, command = '']) => command);
}

/** A terminal in line mode keeps what nobody reads, and hands it to the shell when the program ends. */
function readsKeys(tty: string): boolean {
  let terminal: number;
  try {
    terminal = openSync(tty, constants.O_RDONLY | constants.O_NOCTTY);
  } catch {
    return false;
  }
  const settings = ask('stty', ['-a'], terminal);
  closeSync(terminal);
  return /\s-icanon\b/.test(settings);
}

/** Why no agent listens in the pane, if none does. */
export function deafness(pane: TmuxPane): string | undefined {
  if (pane.pane_dead === '1') return 'The pane is dead.';
  if (pane.pane_input_off === '1') return "The pane's input is turned off.";
  const commands = foregroundCommands(pane.pane_tty);
  if (commands.length === 0) return '`ps` cannot tell what runs in the pane.';
  if (!commands.some((command) => AGENT.test(command.replace(INTERPRETER, '')))) {
    return 'No coding agent runs in the pane: it has fallen back to a shell, or runs another program.';
  }
  return readsKeys(pane.pane_tty) ? undefined : 'The agent runs headless, and does not read its terminal.';
}

export async function findPane(session: string, { paneId, pid }: Worker): Promise<TmuxPane> {
  const pane = (await listPanes(session)).find((each) => each.pane_id === paneId && each.pane_pid === pid);
  if (!pane) throw new TmuxUnavailable('The pane has closed.');
  return pane;
}

/** The worker's pane, if it can be typed into right now. Otherwise throws `TmuxUnavailable` with the reason. */
export async function readyPane(session: string, worker: Worker): Promise<TmuxPane> {
  const pane = await findPane(session, worker);
  const foot = (await captureScreen(pane)).trimEnd().split('\n').slice(-PROMPT_LINES).join('\n');
  const reason =
    deafness(pane) ??
    (DIALOG.test(foot) ? 'The agent shows a dialog, which the message would answer.' : undefined) ??
    (SHELL_MODE.test(foot) ? 'The agent is in its shell mode.' : undefined);
  if (reason) throw new TmuxUnavailable(reason);
  return pane;
}

/** Why the worker cannot be interviewed now, if it cannot. */
export function whyUnavailable(session: string, worker: Worker): Promise<string | undefined> {
  return readyPane(session, worker).then(
    () => undefined,
    (error) => {
      if (error instanceof TmuxUnavailable) return error.message;
      throw error;
    },
  );
}
