// Whose pane it is.
import { excerpt } from '../data/excerpt.ts';
import type { TmuxPane } from './tmux.ts';

export interface PaneIdentity {
  name: string;
  role: string;
  /** Absent for a worker. */
  skipReason?: string;
  /** Marcus's id for the worker. */
  agentId?: string;
}

const ROLES = new Map([
  ['monitor', 'monitor'],
  ['monitoring', 'monitor'],
  ['status', 'monitor'],
  ['cato', 'monitor'],
  ['coordinator', 'orchestrator'],
  ['orchestrator', 'orchestrator'],
  ['creator', 'creator'],
]);
// Coding agents overwrite the title with a spinner and their topic.
const SET_BY_THE_AGENT = /^[✳✻✦◇◐-◓\u2800-\u28ff]/;
const BANNER_LINES = 200;

/** The title; where that is tmux's default or the agent's own, the window's name or the runner's banner. */
function nameOf(pane: TmuxPane, opening: string): string {
  const { pane_title: title, window_name: window } = pane;
  const given = title === pane.host ? '' : title;
  if (given && !SET_BY_THE_AGENT.test(given)) return given;
  const banner = /^={20,}\n(\p{L}.*)$/mu.exec(opening)?.[1];
  const ownWindow = pane['automatic-rename'] !== '1' && !/^agents-\d+$/.test(window) ? window : '';
  // The runner cuts a window's name short, and prints the banner in capitals.
  const fuller = banner && banner.length > ownWindow.length;
  return (fuller ? banner : ownWindow) || given || `pane ${pane.pane_id}`;
}

export function identifyPane(pane: TmuxPane, lines: string[]): PaneIdentity {
  const opening = lines.slice(0, BANNER_LINES).join('\n');
  const name = excerpt(nameOf(pane, opening), 80);
  if (pane.pane_id === process.env.TMUX_PANE || /^epictetus$/i.test(name) || pane.window_name === 'epictetus') {
    return { name, role: 'auditor', skipReason: "the audit's own pane" };
  }
  const word = name
    .toLowerCase()
    .split(/\P{L}+/u)
    .find((each) => ROLES.has(each));
  if (word) return { name, role: ROLES.get(word) ?? word, skipReason: `its title has the word "${word}"` };
  const agentId =
    /^ID: ([\w.-]+)$/m.exec(opening)?.[1] ??
    /\/worktrees\/([\w.-]+)/.exec(pane.pane_current_path)?.[1] ??
    /^agent[_-][\w.-]+$/.exec(name)?.[0];
  return { name, role: 'worker', agentId };
}
