// Plays one refine loop: start it, make an edit, and record the draft.
import { countEach } from '../../mcp-server/src/platform/collections.ts';
import { findProject } from '../../mcp-server/src/platform/project.ts';
import { endLoop, submitIteration } from '../../mcp-server/src/refine/engine.ts';
import { readLoop } from '../../mcp-server/src/refine/loop.ts';
import { toSettings } from '../../mcp-server/src/refine/settings.ts';
import { startLoop } from '../../mcp-server/src/refine/start.ts';
import { Arguments } from '../../mcp-server/src/workflow/arguments.ts';

/** `invalid` is a case whose check was not red before the edit and green after it. */
export type Result = 'met' | 'doubted' | 'unverified' | 'invalid';

export interface Played {
  result: Result;
  detail: string;
}

export async function playLoop(
  cwd: string,
  until: string,
  edit: () => void,
  { task = 'Make the check pass', progress = () => {} }: { task?: string; progress?(message: string): void } = {},
): Promise<Played> {
  const project = findProject(cwd);
  const context = {
    cwd,
    project,
    caller: { via: 'cli' as const },
    signal: new AbortController().signal,
    progress,
  };
  const { loop } = await startLoop(context, toSettings(new Arguments([task, '--until', until], { text: ['until'] })));
  try {
    if (loop.baseline?.outcomes[0]?.met) return { result: 'invalid', detail: 'it passes at the start' };
    edit();
    const { status, doubts, warnings, criteria } = await submitIteration(context, { action: 'Edited.' });
    if (doubts.length > 0)
      return { result: 'doubted', detail: doubts.map(({ kind, detail }) => `${kind}: ${detail}`).join(' | ') };
    if (status !== 'met') return { result: 'invalid', detail: `it still fails: ${criteria[0]?.evidence}` };
    const { unverified, held = [], skipped = [] } = readLoop(project, loop.id).iterations[0]?.verifications?.[0] ?? {};
    return {
      result: unverified ? 'unverified' : 'met',
      detail: unverified ?? [...held, ...skipped, ...warnings].join('; '),
    };
  } finally {
    await endLoop(context, loop.id, { status: 'cancelled' });
  }
}

export function printCase(name: string, { result, detail }: Played): void {
  console.log(`${result.padEnd(10)} ${name}: ${detail}`);
}

export function printTally(what: string, played: Played[]): void {
  const counts = [...countEach(played.map(({ result }) => result))].map(([result, count]) => `${count} ${result}`);
  console.log(`${what}: ${counts.sort().join(', ')}`);
}
