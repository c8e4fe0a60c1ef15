import { refine } from '../../refine/index.ts';
import { atHome } from '../../refine/worktree/place.ts';
import type { ToolContext } from '../../workflow/tool.ts';
import { withContext } from '../context.ts';

export const KINDS = refine.resumable ? [refine.resumable] : [];

export interface LoopOptions {
  json?: boolean;
  id?: string;
}

/** As `withContext`, but from inside a loop's worktree it acts on the project that holds the loop. */
export function withLoopContext<T>(work: (context: ToolContext) => Promise<T>, session?: string): Promise<T> {
  return withContext((context) => work(atHome(context)), { session, isDriver: session !== undefined });
}
