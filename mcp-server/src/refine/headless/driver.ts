// Drives a loop from outside any session, with a fresh headless agent for each iteration.

import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { Cancelled } from '../../agents/cancel.ts';
import type { AgentPool, Halt } from '../../agents/pool.ts';
import type { AgentResult } from '../../client/headless.ts';
import { Refusal } from '../../platform/errors.ts';
import { stoaCommand } from '../../platform/plugin-root.ts';
import { oneLine, truncate } from '../../platform/text.ts';
import { readWorkflow } from '../../workflow/record.ts';
import type { ToolContext } from '../../workflow/tool.ts';
import type { LoopAnswer } from '../answer.ts';
import type { Attempt } from '../attempts.ts';
import { CANCELLED, untilCancelled } from '../cancel.ts';
import { judgedIds } from '../criteria.ts';
import { endLoop, submitIteration, submitReview } from '../engine.ts';
import { type Loop, readLoop } from '../loop.ts';
import { attemptsInRound } from '../rules.ts';
import { revertFolders } from '../settle.ts';
import { faultsOf, idsToJudge, type Verdict, verdictList } from '../verdicts.ts';
import { reviewMaterial } from '../verify/appeal.ts';
import { environmentFor, foldersOf, movedTo, workRoot } from '../worktree/place.ts';
import { steeredLoop, withPool } from './agents.ts';
import { ownCommands } from './own-commands.ts';
import { authorPrompt, BLOCKED_MARK, JUSTIFICATION_MARK, reviewerPrompt } from './prompts.ts';

export interface DriverOptions {
  allowedTools: string[];
  model: string | undefined;
  /** The loop was taken up again, so its folders may hold an attempt that was cut off. */
  isResumed: boolean;
  onAnswer(answer: LoopAnswer): void;
  onNotice(text: string): void;
}

const CANCEL_WAIT_MS = 30_000;
/** A loop with an objective runs unattended for hours, so one agent that dies must not end it. */
const MAX_FAILED_ROUNDS = 3;
const authorAnswer = z.object({ action: z.string(), verdicts: verdictList, nextAction: z.string().optional() });
const reviewerAnswer = z.object({ verdicts: verdictList });

/** Why an agent brought no work. */
interface Obstacle {
  status: 'blocked' | 'budget';
  reason: string;
  mayPass?: boolean;
}

function obstacleOf({ outcome, text }: AgentResult, halt: Halt | undefined): Obstacle | undefined {
  if (outcome === 'failed') return { status: 'blocked', reason: `The agent could not run: ${text}`, mayPass: true };
  if (outcome === 'refused') return { status: 'blocked', reason: `The model gave no answer: ${text}`, mayPass: true };
  if (outcome !== 'unavailable') return undefined;
  return halt?.cause === 'budget'
    ? { status: 'budget', reason: `The budget of ${halt.budget.text} ran out while the API was unavailable.` }
    : { status: 'blocked', reason: `The API stays unavailable for longer than the loop can wait: ${text}` };
}

class Driver {
  private failedRounds = 0;

  constructor(
    private readonly context: ToolContext,
    private readonly id: string,
    private readonly options: DriverOptions,
  ) {}

  get loop(): Loop {
    return steeredLoop(this.context.project, this.id);
  }

  private async end({ status, reason }: Obstacle): Promise<undefined> {
    await endLoop(this.context, this.id, { status, reason: truncate(oneLine(reason), 1000) });
    return undefined;
  }

  /** The agent is gone and cannot mend a verdict, so one that does not stand counts as not met. */
  private standing(root: string, given: Verdict[] = []): Verdict[] {
    const { project } = this.context;
    const saved = readLoop(project, this.id);
    const loop = movedTo(project, saved.pending ? saved : this.loop, root);
    return idsToJudge(loop, loop.pending ? 'reviewer' : 'author').map((id) => {
      const verdict = given.find((each) => each.id === id);
      const faults = faultsOf(root, loop, verdict);
      return verdict && faults.length === 0 ? verdict : { id, met: false, evidence: `Unproved: ${faults.join(' ')}` };
    });
  }

  async dropUnfinishedAttempts(): Promise<void> {
    const { loop } = this;
    if (!(loop.objective || loop.parallel) || loop.end || loop.pending) return;
    const notice = await revertFolders(this.context.project, loop);
    if (notice && !loop.waiting) this.options.onNotice(notice);
  }

  async review(): Promise<LoopAnswer | undefined> {
    const { context, id, options } = this;
    const loop = readLoop(context.project, id);
    context.progress('The reviewer is judging');
    const [result, halt] = await withPool(context, id, { isReview: true, say: options.onNotice }, async (pool) => {
      const asked = await pool.ask({
        prompt: reviewerPrompt(loop, await reviewMaterial(context.project, loop)),
        role: 'reviewer',
        cwd: loop.cwd,
        model: options.model,
        tools: ['Read', 'Grep', 'Glob'],
        permissionMode: 'dontAsk',
        answerSchema: z.toJSONSchema(reviewerAnswer, { target: 'draft-7' }),
      });
      return [asked, pool.halt] as const;
    });
    const obstacle = obstacleOf(result, halt);
    if (obstacle) return this.end(obstacle);
    const verdicts = this.standing(
      workRoot(context.project, loop),
      reviewerAnswer.safeParse(result.structured).data?.verdicts,
    );
    return submitReview(context, verdicts);
  }

  private async attempt(pool: AgentPool, folder: number): Promise<Attempt | Obstacle> {
    const { project } = this.context;
    const root = foldersOf(project, this.loop)[folder] ?? project.root;
    const loop = movedTo(project, this.loop, root);
    const commands = ownCommands(project, loop);
    const startedAt = Date.now();
    const result = await pool.ask({
      prompt: authorPrompt(loop, folder, commands.lines),
      role: 'author',
      cwd: loop.cwd,
      env: environmentFor(project, loop.id, root),
      model: this.options.model,
      allowedTools: [...commands.rules, ...this.options.allowedTools],
      permissionMode: 'acceptEdits',
      answerSchema: judgedIds(loop).length > 0 ? z.toJSONSchema(authorAnswer, { target: 'draft-7' }) : undefined,
    });
    if (result.deniedTools.length > 0) {
      this.options.onNotice(`The agent was denied ${result.deniedTools.join(', ')}; --allow grants a tool.`);
    }
    const answer = authorAnswer.safeParse(result.structured).data;
    const said =
      result.outcome === 'completed' ? oneLine(answer?.action ?? result.text) : 'The budget cut the agent short.';
    if (said.startsWith(BLOCKED_MARK)) return { status: 'blocked', reason: said.slice(BLOCKED_MARK.length) };
    const [account = '', justification] = said.split(JUSTIFICATION_MARK).map((part) => part.trim());
    return (
      obstacleOf(result, pool.halt) ?? {
        action: truncate(account, 1000) || 'The agent gave no account.',
        justification: justification && truncate(justification, 4000),
        verdicts: this.standing(root, answer?.verdicts),
        nextAction: answer?.nextAction,
        folder,
        cost: { seconds: (Date.now() - startedAt) / 1000, usd: result.costUsd, tokens: result.tokens },
      }
    );
  }

  /** One agent for each attempt of the round, in the order of their folders. */
  private makeAttempts(): Promise<(Attempt | Obstacle)[]> {
    const count = attemptsInRound(this.loop);
    return withPool(this.context, this.id, { isReview: false, say: this.options.onNotice }, async (pool) => {
      const results: (Attempt | Obstacle)[] = [];
      let next = 0;
      const step = async (): Promise<boolean> => {
        const folder = next++;
        results[folder] = await this.attempt(pool, folder);
        return true;
      };
      await pool.round(count, step, count);
      const { halt } = pool;
      const isSpent = results.length === 0 && halt?.cause === 'budget';
      return isSpent ? [{ status: 'budget', reason: `The budget of ${halt.budget.text} is used up.` }] : results;
    });
  }

  async improve(): Promise<LoopAnswer | undefined> {
    const { loop, context } = this;
    if (loop.waiting) return submitIteration(context, { action: '', attempts: [] });
    const number = loop.iterations.length;
    const what = loop.objective ? `attempt ${number}` : number === 0 ? 'the draft' : `iteration ${number}`;
    context.progress(`Working on ${what}`, number, loop.objective && loop.budgets.length > 0 ? 0 : loop.max);
    const results = await this.makeAttempts();
    const attempts = results.filter((each) => 'action' in each);
    const obstacles = results.filter((each) => 'reason' in each);
    const [[first], [obstacle]] = [attempts, obstacles];
    this.failedRounds = first ? 0 : this.failedRounds + 1;
    const goesOn = first || (obstacle?.mayPass && loop.objective && this.failedRounds < MAX_FAILED_ROUNDS);
    if (!goesOn) return this.end(obstacle ?? { status: 'blocked', reason: 'No agent could be started.' });
    for (const { reason } of obstacles) this.options.onNotice(reason);
    if (first) return submitIteration(context, { ...first, attempts });
    await this.dropUnfinishedAttempts();
    return undefined;
  }
}

/** The process that cancels a loop ends it, once the agents here have stopped. */
async function cancelledLoop({ project }: ToolContext, id: string, error: Cancelled): Promise<Loop> {
  const isOver = (): boolean => Boolean(readWorkflow(project, id)?.outcome);
  for (let waited = 0; error.message === CANCELLED && waited < CANCEL_WAIT_MS && !isOver(); waited += 50)
    await sleep(50);
  if (isOver()) return readLoop(project, id);
  throw error;
}

/** Runs the loop to its end, and returns it. */
export async function driveLoop(outer: ToolContext, id: string, options: DriverOptions): Promise<Loop> {
  try {
    await untilCancelled(outer, id, async (context) => {
      const driver = new Driver(context, id, options);
      if (options.isResumed) await driver.dropUnfinishedAttempts();
      while (!driver.loop.end) {
        const answer = await (driver.loop.pending ? driver.review() : driver.improve());
        if (answer) options.onAnswer(answer);
      }
    });
  } catch (error) {
    if (outer.signal.aborted)
      throw new Refusal(`Interrupted. \`${stoaCommand('refine run --continue')}\` goes on from here.`);
    if (error instanceof Cancelled) return cancelledLoop(outer, id, error);
    if (!readWorkflow(outer.project, id)?.outcome) throw error;
  }
  return readLoop(outer.project, id);
}
