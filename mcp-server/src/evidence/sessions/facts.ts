// Reads one session's files into plain data, which a thread can hand over and a cache can keep.
import { basename } from 'node:path';
import { loadPrices, type PriceLookup, totalCost } from '../../client/prices.ts';
import { startsWithFile } from '../../client/transcript/cache.ts';
import { type ReadState, skimRecords, unread } from '../../client/transcript/skim.ts';
import { countTokens, totalTokens } from '../../client/transcript/tokens.ts';
import { append } from '../../platform/collections.ts';
import { describeError, errorCode } from '../../platform/errors.ts';
import { roundTo } from '../../platform/numbers.ts';
import type { SessionSource } from './find.ts';
import { SessionFold } from './fold.ts';
import type { Session, WrittenFile } from './model.ts';
import { quoted, timeOf } from './quoting.ts';
import { judgeClaims } from './verdicts.ts';

export interface SessionFacts {
  /** Null if no record is one of Claude Code's. Its `lines_surviving` is not known yet. */
  session: Session | null;
  files: WrittenFile[];
  /** The hash of each message's id. */
  messages: number[];
  unpriced: string[];
  hasRedactions?: boolean;
  states: [path: string, ReadState][];
  failures: string[];
}

export interface SessionTask extends SessionSource {
  /** The messages that an earlier session holds too, as after a fork. They count there. */
  inherited?: number[];
}

function describe(fold: SessionFold, task: SessionTask, priceOf: PriceLookup, unpriced: Set<string>): Session {
  const { work, time, about } = fold;
  const usages = [...fold.usage.values()];
  const isCounted = usages.length > 0 || task.inherited !== undefined;
  const dollars = (cost: number | null): number | null => (cost === null || !isCounted ? null : roundTo(cost, 6));
  const models = new Map<string, number>();
  for (const usage of usages) models.set(usage.model, (models.get(usage.model) ?? 0) + totalTokens(usage));
  return {
    id: task.id,
    transcript: task.files.toSorted((a, b) => Number(a.isAgent) - Number(b.isAgent) || b.size - a.size)[0]?.path ?? '',
    task: about.task,
    cwd: about.cwd,
    branch: about.branch && quoted(about.branch, 200),
    models: [...models]
      .filter(([, tokens]) => tokens > 0)
      .sort((a, b) => b[1] - a[1])
      .map(([model]) => model),
    started_at: timeOf(time.start),
    ended_at: timeOf(time.end),
    active_seconds: time.start > 0 ? Math.round(time.activeMs / 1000) : null,
    tokens: isCounted ? countTokens(usages) : null,
    cost_usd: dollars(totalCost(usages, priceOf, unpriced)),
    lines_written: work.linesWritten === 0 && work.unmeasuredEdits > 0 ? null : work.linesWritten,
    lines_surviving: null,
    unmeasured_edits: work.unmeasuredEdits,
    claims: judgeClaims(work.timeline),
    test_changes: work.tests.list(),
    repeated_errors: fold.errors.repeated((requests) =>
      dollars(
        totalCost(
          requests.flatMap((hash) => fold.usage.get(hash) ?? []),
          priceOf,
        ),
      ),
    ),
  };
}

async function readFacts(
  task: SessionTask,
  root: string,
  priceOf: PriceLookup,
  signal?: AbortSignal,
): Promise<SessionFacts> {
  const fold = new SessionFold(root, new Set(task.inherited));
  const facts: SessionFacts = { session: null, files: [], messages: [], unpriced: [], states: [], failures: [] };
  // A subagent's own file says more than the copies of its records in its session's, so it is read first.
  const files = task.files.toSorted((a, b) => Number(b.isAgent) - Number(a.isAgent) || b.size - a.size);
  const copies = new Map<string, string[]>();
  for (const { path, size, isAgent } of files) {
    try {
      const name = isAgent ? basename(path) : '';
      if (copies.get(name)?.some((longer) => startsWithFile(longer, path, size))) continue;
      const state = unread();
      fold.isAgentFile = isAgent;
      if (isAgent) fold.agents.add(basename(path, '.jsonl').replace(/^agent-/, ''));
      await skimRecords(path, fold, state, { signal });
      fold.closeReply();
      facts.states.push([path, state]);
      append(copies, name, path);
    } catch (error) {
      if (!errorCode(error) || signal?.aborted) throw error;
      facts.failures.push(`Skipped a transcript. ${describeError(error)}`);
    }
  }
  if (!fold.hasConversation) return facts;
  const unpriced = new Set<string>();
  const session = describe(fold, task, priceOf, unpriced);
  return {
    ...facts,
    session,
    files: [...fold.work.files.values()],
    messages: [...fold.usage.keys()],
    unpriced: [...unpriced],
    hasRedactions: fold.work.hasRedactions,
  };
}

/** The work of one thread. */
export function factsReader(root: string, signal?: AbortSignal): (tasks: SessionTask[]) => Promise<SessionFacts[]> {
  const priceOf = loadPrices(root);
  return async (tasks) => {
    const facts: SessionFacts[] = [];
    for (const task of tasks) facts.push(await readFacts(task, root, priceOf, signal));
    return facts;
  };
}
