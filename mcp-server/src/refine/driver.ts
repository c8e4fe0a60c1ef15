// Drives a loop from outside any session, with a fresh headless agent for each iteration.

import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { Cancelled } from '../agents/cancel.ts';
import { Meter, remaining, type Spending } from '../agents/meter.ts';
import { AgentPool, type Brief } from '../agents/pool.ts';
import type { AgentResult } from '../client/headless.ts';
import { Refusal } from '../platform/errors.ts';
import { stoaCommand } from '../platform/plugin-root.ts';
import { oneLine, truncate } from '../platform/text.ts';
import type { ToolContext } from '../workflow/tool.ts';
import type { LoopAnswer } from './answer.ts';
import { spentBy } from './budget.ts';
import { runningFolder, untilCancelled } from './cancel.ts';
import { judgedIds } from './criteria.ts';
import { endLoop, submitIteration, submitReview } from './engine.ts';
import { type Loop, readLoop, saveLoop, withLoop } from './loop.ts';
import { authorPrompt, BLOCKED_MARK, JUSTIFICATION_MARK, reviewerPrompt } from './prompts.ts';
import { faultsOf, idsToJudge, type Verdict, verdictList } from './verdicts.ts';
import { reviewMaterial } from './verify/appeal.ts';

export interface DriverOptions {
  allowedTools: string[];
  model: string | undefined;
  onAnswer(answer: LoopAnswer): void;
  onNotice(text: string): void;
}

const CANCEL_WAIT_MS = 5000;
const authorAnswer = z.object({ action: z.string(), verdicts: verdictList, nextAction: z.string().optional() });
const reviewerAnswer = z.object({ verdicts: verdictList });

/** Thrown to leave the loop once it has been ended for a reason that no iteration gave. */
class Ended extends Error {}

class Driver {
  constructor(
    private readonly context: ToolContext,
    private readonly id: string,
    private readonly options: DriverOptions,
  ) {}

  get loop(): Loop {
    return readLoop(this.context.project, this.id);
  }

  private async end(status: 'blocked' | 'budget', reason: string): Promise<never> {
    await endLoop(this.context.project, this.id, status, truncate(oneLine(reason), 1000));
    throw new Ended();
  }

  private book({ usd, tokens }: Spending): Promise<void> {
    const { project } = this.context;
    return withLoop(project, this.id, async (loop) => {
      const { spending } = loop;
      saveLoop(project, {
        ...loop,
        spending: { ...spending, usd: spending.usd + usd, tokens: spending.tokens + tokens },
      });
    });
  }

  private async ask(brief: Omit<Brief, 'cwd'>): Promise<AgentResult> {
    const { project, signal } = this.context;
    const meter = new Meter([]);
    const pool = new AgentPool({
      root: project.root,
      runningFolder: runningFolder(project, this.id),
      meter,
      signal,
      book: (spending) => this.book(spending),
      onOutage: (notice, wait) => this.options.onNotice(`${notice}\nTrying again in ${wait}. No iteration is spent.`),
    });
    await pool.bookKilledAgents();
    meter.limitTo(remaining(this.loop.budgets, await spentBy(project.root, this.loop)));
    const spent = meter.exhausted;
    if (spent) await this.end('budget', `The budget of ${spent.text} is used up.`);
    const result = await pool.ask({ ...brief, cwd: this.loop.cwd, model: this.options.model });
    signal.throwIfAborted();
    if (result.outcome === 'failed') await this.end('blocked', `The agent could not run: ${result.text}`);
    if (result.outcome === 'refused') await this.end('blocked', `The model gave no answer: ${result.text}`);
    if (result.outcome !== 'unavailable') return result;
    const { halt } = pool;
    return halt?.cause === 'budget'
      ? this.end('budget', `The budget of ${halt.budget.text} ran out while the API was unavailable.`)
      : this.end('blocked', `The API stays unavailable for longer than the loop can wait: ${result.text}`);
  }

  /** The agent is gone and cannot mend a verdict, so one that does not stand counts as not met. */
  private standing(given: Verdict[] = []): Verdict[] {
    const { loop } = this;
    return idsToJudge(loop, loop.pending ? 'reviewer' : 'author').map((id) => {
      const verdict = given.find((each) => each.id === id);
      const faults = faultsOf(this.context.project.root, loop, verdict);
      return verdict && faults.length === 0 ? verdict : { id, met: false, evidence: `Unproved: ${faults.join(' ')}` };
    });
  }

  async review(): Promise<LoopAnswer> {
    this.context.progress('The reviewer is judging');
    const { structured } = await this.ask({
      prompt: reviewerPrompt(this.loop, await reviewMaterial(this.context.project, this.loop)),
      role: 'reviewer',
      tools: ['Read', 'Grep', 'Glob'],
      permissionMode: 'dontAsk',
      answerSchema: z.toJSONSchema(reviewerAnswer, { target: 'draft-7' }),
    });
    return submitReview(this.context, this.standing(reviewerAnswer.safeParse(structured).data?.verdicts));
  }

  async improve(): Promise<LoopAnswer> {
    const { loop } = this;
    const number = loop.iterations.length;
    this.context.progress(number === 0 ? 'Working on the draft' : `Working on iteration ${number}`, number, loop.max);
    const result = await this.ask({
      prompt: authorPrompt(loop),
      role: 'author',
      allowedTools: this.options.allowedTools,
      permissionMode: 'acceptEdits',
      answerSchema: judgedIds(loop).length > 0 ? z.toJSONSchema(authorAnswer, { target: 'draft-7' }) : undefined,
    });
    if (result.deniedTools.length > 0) {
      this.options.onNotice(`The agent was denied ${result.deniedTools.join(', ')}; --allow grants a tool.`);
    }
    const answer = authorAnswer.safeParse(result.structured).data;
    const said =
      result.outcome === 'completed' ? oneLine(answer?.action ?? result.text) : 'The budget cut the agent short.';
    if (said.startsWith(BLOCKED_MARK)) await this.end('blocked', said.slice(BLOCKED_MARK.length));
    const [account = '', justification] = said.split(JUSTIFICATION_MARK).map((part) => part.trim());
    const action = truncate(account, 1000) || 'The agent gave no account.';
    return submitIteration(this.context, {
      action,
      justification: justification && truncate(justification, 4000),
      verdicts: this.standing(answer?.verdicts),
      nextAction: answer?.nextAction,
    });
  }
}

/** The process that cancels a loop ends it, once the agents here have stopped. */
async function cancelledLoop({ project }: ToolContext, id: string, error: Cancelled): Promise<Loop> {
  for (let waited = 0; waited < CANCEL_WAIT_MS && !readLoop(project, id).end; waited += 50) await sleep(50);
  const loop = readLoop(project, id);
  if (loop.end) return loop;
  throw error;
}

/** Runs the loop to its end, and returns it. */
export function driveLoop(outer: ToolContext, id: string, options: DriverOptions): Promise<Loop> {
  return untilCancelled(outer, id, async (context) => {
    const driver = new Driver(context, id, options);
    try {
      while (!driver.loop.end) options.onAnswer(await (driver.loop.pending ? driver.review() : driver.improve()));
    } catch (error) {
      if (outer.signal.aborted)
        throw new Refusal(`Interrupted. \`${stoaCommand('refine run --continue')}\` goes on from here.`);
      if (context.signal.reason instanceof Cancelled) return cancelledLoop(outer, id, context.signal.reason);
      if (!(error instanceof Ended) && !driver.loop.end) throw error;
    }
    return driver.loop;
  });
}
