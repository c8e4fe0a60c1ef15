// The agent pool of a loop, within what is left of its budgets.
import type { Budget } from '../../agents/budget.ts';
import { Meter, remaining, type Spending } from '../../agents/meter.ts';
import { AgentPool } from '../../agents/pool.ts';
import type { Project } from '../../platform/project.ts';
import type { ToolContext } from '../../workflow/tool.ts';
import { spentBy } from '../budget.ts';
import { runningFolder } from '../cancel.ts';
import { type Loop, readLoop, saveLoop, withLoop } from '../loop.ts';
import { withSteering } from '../steering/requests.ts';

const STEERING_POLL_MS = 1000;
/** Work that was paid for gets its review, even when the budget has just run out. */
const LEAST_FOR_REVIEW: Record<Budget['unit'], number> = { ms: 120_000, usd: 0.5, tokens: 200_000 };

export const steeredLoop = (project: Project, id: string): Loop => withSteering(project, readLoop(project, id));

function book(project: Project, id: string, { usd, tokens }: Spending): Promise<void> {
  return withLoop(project, id, async (loop) => {
    const { spending } = loop;
    saveLoop(project, {
      ...loop,
      spending: { ...spending, usd: spending.usd + usd, tokens: spending.tokens + tokens },
    });
  });
}

/** Gives `work` a pool whose budgets follow the user's steering while agents run. */
export async function withPool<T>(
  { project, signal }: ToolContext,
  id: string,
  { isReview, say }: { isReview: boolean; say(text: string): void },
  work: (pool: AgentPool) => Promise<T>,
): Promise<T> {
  const meter = new Meter([]);
  const pool = new AgentPool({
    root: project.root,
    runningFolder: runningFolder(project, id),
    meter,
    signal,
    book: (spending) => book(project, id, spending),
    onOutage: (notice, wait) => say(`${notice}\nTrying again in ${wait}. No iteration is spent.`),
  });
  await pool.bookKilledAgents();
  const loop = readLoop(project, id);
  const spent = await spentBy(project.root, loop);
  const limit = (): void => {
    const left = remaining(withSteering(project, loop).budgets, spent);
    meter.limitTo(
      isReview ? left.map((each) => ({ ...each, amount: Math.max(each.amount, LEAST_FOR_REVIEW[each.unit]) })) : left,
    );
  };
  limit();
  const poll = setInterval(() => {
    try {
      limit();
    } catch {
      // The next iteration reads the same file, and names the damage.
    }
  }, STEERING_POLL_MS);
  try {
    const result = await work(pool);
    signal.throwIfAborted();
    return result;
  } finally {
    clearInterval(poll);
  }
}
