// An audit as the tools and `--json` give it.
import * as z from 'zod';
import type { Audit } from './audit.ts';
import { classification, type Iteration, iteration, judgement, loop, metric, signal, totals } from './model.ts';

export const notes = z.array(z.string()).describe('What was skipped or cannot be known, and why');

export const iterationPage = {
  iterations: z.array(iteration).describe('Oldest first. Over MCP, only the latest that fit'),
  next_before: z
    .number()
    .nullable()
    .describe('If earlier iterations were left out: `before` for computeIterationMetrics'),
};

export const auditResult = z.object({
  id: z.string(),
  loop: loop.nullable().describe('Null for an arc from git alone'),
  arc_type: classification.shape.arc_type,
  counts: classification.shape.counts,
  arc_type_rationale: z.string(),
  ...judgement.shape,
  metric: metric.optional().describe("With `metric`: the loop's own measure, which then decides the verdict"),
  ended: z.boolean().describe('It has been silent for a week, and for ten of its intervals'),
  advice: z.string(),
  new_schedule: z.string().nullable().describe('For lengthen-interval: the cron expression to use'),
  signals: z.array(signal),
  totals,
  notes,
  report: z.string().describe('Markdown, to be shown as it is'),
  ...iterationPage,
});

/** The latest iterations before `before` that fit in `room` characters, and always one. */
export function pageOf(all: Iteration[], room: number, before = Infinity): z.infer<z.ZodObject<typeof iterationPage>> {
  const iterations = all.filter((each) => each.iteration < before);
  if (room === Infinity) return { iterations, next_before: null };
  let [from, left] = [iterations.length, room];
  while (from > 0) {
    left -= JSON.stringify(iterations[from - 1]).length;
    if (left < 0 && from < iterations.length) break;
    from--;
  }
  return { iterations: iterations.slice(from), next_before: from > 0 ? (iterations[from]?.iteration ?? null) : null };
}

export function toResult(audit: Audit, report: string, room = Infinity): z.infer<typeof auditResult> {
  const { arc_type, counts, rationale } = audit.classification;
  const summary = {
    id: audit.id,
    loop: audit.loop,
    arc_type,
    counts,
    arc_type_rationale: rationale,
    ...audit.judgement,
    metric: audit.metric,
    ended: audit.ended,
    advice: audit.advice.text,
    new_schedule: audit.advice.schedule,
    signals: audit.signals,
    totals: audit.totals,
    notes: room === Infinity ? audit.notes : audit.notes.slice(0, 20),
    report,
  };
  return { ...summary, ...pageOf(audit.iterations, room - JSON.stringify(summary).length) };
}
