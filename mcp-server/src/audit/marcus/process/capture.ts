// The workers' logs, from one tmux session.

import { toLines } from './log.ts';
import { identifyPane, type PaneIdentity } from './panes.ts';
import { captureAll, listPanes, type TmuxPane, TmuxUnavailable } from './tmux.ts';

export interface Captured extends PaneIdentity {
  pane: TmuxPane;
  /** Empty for a pane that is skipped. */
  lines: string[];
  /** Why the log lacks its earlier part. */
  loss?: string;
}

// tmux frees a tenth of a full history at a time.
const FULL_HISTORY = 0.9;
// tmux writes this at the foot of the screen; it is no part of the log.
const DEATH_NOTICE = /^Pane is dead \(.*\s*$(?!\n)/m;

function lossOf(pane: TmuxPane): string | undefined {
  if (pane.alternate_on === '1') return 'runs a full-screen program, of which tmux keeps only the last screen';
  const full = Number(pane.history_size) >= Number(pane.history_limit) * FULL_HISTORY;
  return full ? `has filled its scrollback of ${pane.history_limit} lines, so its start may be lost` : undefined;
}

async function capturePane(pane: TmuxPane): Promise<Captured> {
  try {
    const lines = toLines((await captureAll(pane)).replace(DEATH_NOTICE, ''));
    const identity = identifyPane(pane, lines);
    return identity.skipReason ? { ...identity, pane, lines: [] } : { ...identity, pane, lines, loss: lossOf(pane) };
  } catch (error) {
    if (!(error instanceof TmuxUnavailable)) throw error;
    return { skipReason: `it closed while it was read (${error.message})`, ...identifyPane(pane, []), pane, lines: [] };
  }
}

export async function captureSession(session: string): Promise<{ panes: Captured[]; problem?: string }> {
  try {
    // Workers close their panes as they finish, so none waits its turn.
    return { panes: await Promise.all((await listPanes(session)).map(capturePane)) };
  } catch (error) {
    if (error instanceof TmuxUnavailable) return { panes: [], problem: error.message };
    throw error;
  }
}
