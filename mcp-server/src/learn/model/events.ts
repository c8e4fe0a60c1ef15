// What the pipeline tells those who keep records of it, or may stop it, in every mode.

import type { Spending } from '../../agents/meter.ts';
import type { RouteChoice } from './mode.ts';
import type { Entry, FileDecision, Problem, Route, Run } from './run.ts';

export type RunEvent =
  /** Before a lock, a claim or a headless agent changes or spends anything. A listener stops it with a Refusal. */
  | { type: 'starting'; action: 'lock' | 'claim' | 'agent' }
  | {
      type: 'locked';
      added: Entry[];
      /** What `auto` makes of each source, by path. */
      choices: Map<string, RouteChoice>;
      estimate: { tokens: number; minutes: number };
      /** Absent at a refresh. */
      subsetId?: string;
      decision?: { query: string; rationale: string; files: FileDecision[] };
    }
  /** A refresh found their artifacts deleted. */
  | { type: 'lost'; entries: Entry[] }
  | { type: 'claimed'; worker: string; entries: Entry[]; route: Route; model: string; detached: boolean }
  /** A valid artifact, before it is recorded. A listener stops it with a Refusal. */
  | { type: 'submitting'; entry: Entry }
  /** `isRecorded` is false for a refused submission and for a chunk. `open` counts the entries still at `[ ]`. */
  | { type: 'submitted'; entry: Entry; problems: Problem[]; detached: boolean; isRecorded: boolean; open: number }
  | { type: 'reviewed'; entry: Entry; accepted: boolean; problems: Problem[] }
  /** A transform's commands ran, up to the first failure. */
  | { type: 'verified'; commands: string[]; failure?: string; blamed: Entry[] }
  | { type: 'escalated'; entry: Entry; route: Route }
  | { type: 'parked'; entry: Entry; reasons: string[] }
  | { type: 'spent'; role: 'worker' | 'master'; spending: Spending }
  /** Nothing is left that an agent could do: only a person can move the run on. */
  | { type: 'blocked'; problems: Problem[] }
  | { type: 'completed' };

export function announce(run: Run, event: RunEvent): Promise<void> {
  return run.services.listen(run, event);
}
