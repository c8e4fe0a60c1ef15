// What a worker's log adds to the coordination figures.
import type { LogFacts } from '../data/work.ts';
import { type Stretch, timeOf, type WorkerLog } from './log.ts';
import { LOOP_LENGTH } from './signals.ts';

const TRUST_PROMPT = /trust (?:this folder|the (?:files|contents))|Yes, I accept/i;
const NO_WORK = /no (?:suitable )?tasks? (?:is |are )?available|retry_after_seconds/i;
/** A prompt is still open if it is among this many last lines. */
export const PROMPT_LINES = 15;

export function logFacts(log: WorkerLog, stretches: Map<string, Stretch>): LogFacts {
  const written = log.lines.flatMap((text, index) => (text ? { text, line: index + 1 } : []));
  const prompt = written.slice(-PROMPT_LINES).find(({ text }) => TRUST_PROMPT.test(text));
  const asks = written.filter(({ text }) => NO_WORK.test(text));
  const tasks = [...stretches].map(([id, { from, to }]) => {
    const times = log.lines.slice(from - 1, to).flatMap((line) => timeOf(line) ?? []);
    const [start = 0, end = 0] = [times[0], times.at(-1)];
    return end > start ? { id, span: { start, end } } : { id };
  });
  return {
    agent: log.agentId ?? log.label,
    trustPrompt: prompt && `Pane ${log.paneId}, line ${prompt.line}`,
    retryLoop:
      asks.length >= LOOP_LENGTH ? `Pane ${log.paneId}, lines ${asks[0]?.line} to ${asks.at(-1)?.line}` : undefined,
    tasks,
  };
}
