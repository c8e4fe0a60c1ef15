// A master round. Its agents only read and give verdicts; the tick records each one through the validators.

import * as z from 'zod';
import { wasCutShort } from '../../../agents/pool.ts';
import { verdictStillHolds } from '../../../agents/reviewer.ts';
import type { AgentResult } from '../../../client/headless.ts';
import { Refusal } from '../../../platform/errors.ts';
import { plural } from '../../../platform/text.ts';
import { showPath } from '../../model/paths.ts';
import type { Entry } from '../../model/run.ts';
import { readSettings } from '../../model/settings.ts';
import { artifactHash } from '../../queue/store/hashes.ts';
import { viewRunState } from '../../queue/store/run-state.ts';
import { composeParent } from '../../queue/work/compose.ts';
import { openWork } from '../../queue/work/item.ts';
import { reviewWork } from '../../queue/work/review.ts';
import { listReviews, type queueSchema, reviewBatches } from '../../queue/work/review-queue.ts';
import { newIdentity, type TickAgents } from './tick-agents.ts';

const verdictSchema = z.object({ source_id: z.string(), accept: z.boolean(), reason: z.string().optional() });
const answerSchema = z.object({ verdicts: z.array(verdictSchema) });
type Queue = z.output<typeof queueSchema>;
type MasterVerdict = z.output<typeof verdictSchema>;

// Bounds the search for JSON in an agent's chatter.
const MAX_CLOSINGS = 200;

function parseAnswer(json: string): MasterVerdict[] | undefined {
  try {
    return answerSchema.safeParse(JSON.parse(json)).data?.verdicts;
  } catch {
    return undefined;
  }
}

/** The last `{"verdicts": …}` in a text, whatever stands around it. */
export function findVerdicts(text: string): MasterVerdict[] {
  const start = [...text.matchAll(/\{\s*"verdicts"\s*:/g)].at(-1)?.index;
  const rest = start === undefined ? '' : text.slice(start);
  for (const closing of [...rest.matchAll(/\]\s*\}/g)].slice(0, MAX_CLOSINGS)) {
    const verdicts = parseAnswer(rest.slice(0, closing.index + closing[0].length));
    if (verdicts) return verdicts;
  }
  return [];
}

function verdictsOf({ structured, text }: AgentResult): MasterVerdict[] {
  return answerSchema.safeParse(structured).data?.verdicts ?? findVerdicts(text);
}

function masterPrompt({ options: { agent } }: TickAgents, { items, instructions }: Queue): string {
  const sections = items.map(({ source_id, source_path, artifacts, brief, edited }) =>
    [
      `## ${showPath(source_path)}`,
      `source_id: ${source_id}`,
      ...artifacts.map((path) => `artifact: ${showPath(path)}`),
      edited && 'A person wrote or edited it. A rejection parks it for them.',
      brief,
    ]
      .filter(Boolean)
      .join('\n'),
  );
  const form = agent.hasTools
    ? ''
    : ' End your output with this JSON: {"verdicts": [{"source_id": "…", "accept": true or false, "reason": "…"}]}';
  return `${[
    `You are the learn master, with ${plural(items.length, 'item')} to review. Read their files in one message, and change none.`,
    instructions,
    `Give one verdict for each item. With a rejection, give a reason from which the next worker can mend it.${form}`,
    ...sections,
  ].join('\n\n')}\n`;
}

/** Says whether the entry's mark moved. */
async function record(
  agents: TickAgents,
  path: string,
  { source_id: sourceId, accept, reason }: MasterVerdict,
): Promise<boolean> {
  const { run, signal, say } = agents.options;
  try {
    const { mark, problems, parked } = await reviewWork(run, { sourceId, accept, reason }, signal);
    const cause = problems[0]?.message ?? reason ?? '';
    if (mark === '[ ]') say(`${parked ? 'Parked' : 'Rejected'} ${showPath(path)}: ${cause}`);
    if (mark === '[_]') agents.pool.lastFault = cause;
    if (mark === '[x]') await composeParent(run, sourceId, signal);
    return mark !== '[_]';
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    agents.pool.lastFault = error.message;
    return false;
  }
}

async function runMaster(agents: TickAgents, batch: Entry[] | undefined): Promise<boolean> {
  if (!batch) return false;
  const { run, signal, say, onChange } = agents.options;
  const queue = await listReviews(run, { sourceIds: batch.map(({ id }) => id) }, signal);
  const shown = queue.items.map((item) => ({ item, hash: artifactHash(run, item.artifacts) }));
  if (shown.length === 0) return true;
  const identity = newIdentity('master');
  const model = readSettings(run.project.root).models.master;
  const result = await agents.ask({
    ...identity,
    model,
    prompt: masterPrompt(agents, queue),
    answerSchema: z.toJSONSchema(answerSchema, { target: 'draft-7' }),
  });
  if (wasCutShort(result)) return true;
  const verdicts = verdictsOf(result);
  let judged = 0;
  for (const { item, hash } of shown) {
    if (signal.aborted) break;
    const verdict = verdicts.findLast(({ source_id }) => source_id === item.source_id);
    if (!verdict && result.outcome === 'completed') {
      agents.pool.lastFault = `The master gave no verdict on ${showPath(item.source_path)}.`;
    }
    if (
      verdict &&
      verdictStillHolds(hash, artifactHash(run, item.artifacts)) &&
      (await record(agents, item.source_path, verdict))
    )
      judged++;
    else agents.strike(item.source_id);
  }
  say(`${identity.name} (${model}) judged ${judged} of ${plural(shown.length, 'item')}.`);
  onChange();
  return true;
}

/** Gives the number of batches that it took on. */
export async function masterRound(agents: TickAgents): Promise<number> {
  const { run, signal } = agents.options;
  const waiting = await viewRunState(run, ({ set }) =>
    [...set.provisional].filter(
      (entry) => !agents.isSetAside(entry.id) && openWork({ run, manifest: set, signal }, entry),
    ),
  );
  const batches = reviewBatches(waiting, run.config.chunkBytes, Infinity);
  return agents.round(() => runMaster(agents, batches.shift()));
}
