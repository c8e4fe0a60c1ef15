// Recomputes a report's numbers. It takes raw JSON, since a report that breaks the schema is checked all the same.
import * as z from 'zod';
import { sum } from '../../../platform/numbers.ts';
import { projectType } from '../../model/schema/common.ts';
import { letterFor } from '../../scoring/letters.ts';
import { weightedMean, weightsOf } from '../../scoring/weights.ts';

export interface Problem {
  kind: 'schema' | 'citation' | 'arithmetic' | 'ghost_code';
  /** The key in the report. */
  where: string;
  message: string;
}

const graded = z.object({
  score: z.number(),
  grade: z.string().optional().catch(undefined),
  weight: z.number().optional().catch(undefined),
});
const lenient = <Schema extends z.ZodType>(schema: Schema): z.ZodCatch<z.ZodOptional<Schema>> =>
  schema.optional().catch(undefined);
const numbers = z.object({
  metadata: lenient(
    z.object({ project_type: lenient(projectType), skill_lens: lenient(projectType), auditor: lenient(z.string()) }),
  ),
  scores: lenient(z.record(z.string(), lenient(graded))),
  agent_grades: lenient(z.array(lenient(graded))),
  contribution_distribution: lenient(
    z.object({ agent_contributions: z.array(z.object({ effective_pct: z.number() })) }),
  ),
  authorship_cohesiveness: lenient(
    z.object({ divergent_signal_count: z.number(), signals: z.array(z.object({ divergent: z.boolean() })) }),
  ),
  findings: lenient(
    z.array(
      z.object({ status: z.string(), severity: z.string(), kind: z.string(), dismissal: z.unknown().optional() }),
    ),
  ),
  issues: lenient(z.object({ critical: z.array(z.unknown()), ghost_code: z.array(z.unknown()) })),
  verification: lenient(z.object({ findings_confirmed: z.number(), findings_quote_checked: z.number() })),
});

type Numbers = z.infer<typeof numbers>;
type Complain = (where: string, message: string) => void;

/** Other auditors' tables put 4 in both B and B+, and have holes, so their letter may be that of a score nearby. */
function letterFits(score: number, grade: string, exact: boolean): boolean {
  return (exact ? [0] : [0, 0.25, -0.25]).some((slack) => letterFor(score + slack) === grade);
}

function checkScores({ scores = {}, metadata }: Numbers, ours: boolean, complain: Complain): void {
  const { weighted_total: total, ...rest } = scores;
  const dimensions = Object.entries(rest).flatMap(([key, each]) => (each ? { key, ...each } : []));
  const lensName = metadata?.skill_lens ?? metadata?.project_type ?? 'other';
  const lens = weightsOf(lensName);
  const stated = dimensions.every(({ weight }) => weight !== undefined);
  const weighed = dimensions.map(({ key, score, weight }) => ({
    key,
    score,
    weight: (stated ? weight : lens[key]) ?? 0,
  }));
  const all = sum(weighed, ({ weight }) => weight);
  if (stated && dimensions.length > 0 && Math.abs(all - 1) > 0.02)
    complain('scores', `The weights sum to ${all.toFixed(3)}, not to 1.`);
  for (const { key, weight } of ours ? weighed : []) {
    const wanted = lens[key] ?? 0;
    if (Math.abs(weight - wanted) > 0.0005)
      complain(`scores.${key}`, `Its weight is ${weight}; the ${lensName} lens gives ${wanted.toFixed(4)}.`);
  }
  if (!total || all === 0) return;
  const mean = weightedMean(weighed);
  const toOneDecimal = !ours && Number.isInteger(Math.round(total.score * 1e6) / 1e5);
  if (Math.abs(mean - total.score) > (toOneDecimal ? 0.051 : ours ? 0.001 : 0.011)) {
    complain('scores.weighted_total', `It says ${total.score}; the scores and weights give ${mean}.`);
  }
}

function checkCounts(
  { findings, verification, issues, authorship_cohesiveness: style, contribution_distribution: shares }: Numbers,
  complain: Complain,
): void {
  const expect = (where: string, stated: number | undefined, counted: number | undefined): void => {
    if (stated !== undefined && counted !== undefined && stated !== counted)
      complain(where, `It has ${stated}, where the report's own lists give ${counted}.`);
  };
  const having = (key: 'status' | 'severity' | 'kind', value: string): number | undefined =>
    findings?.filter((each) => each[key] === value && (key === 'status' || !each.dismissal)).length;
  expect('verification.findings_confirmed', verification?.findings_confirmed, having('status', 'confirmed'));
  expect(
    'verification.findings_quote_checked',
    verification?.findings_quote_checked,
    having('status', 'quote_checked'),
  );
  expect('issues.critical', issues?.critical.length, having('severity', 'critical'));
  expect('issues.ghost_code', issues?.ghost_code.length, having('kind', 'ghost_code'));
  expect(
    'authorship_cohesiveness.divergent_signal_count',
    style?.divergent_signal_count,
    style?.signals.filter(({ divergent }) => divergent).length,
  );
  const parts = shares?.agent_contributions ?? [];
  const whole = sum(parts, ({ effective_pct }) => effective_pct);
  if (whole > 101 + parts.length * 0.05)
    complain('contribution_distribution', `The effective shares sum to ${whole.toFixed(1)}%.`);
}

export function arithmeticProblems(raw: Record<string, unknown>): Problem[] {
  const report = numbers.parse(raw);
  const ours = report.metadata?.auditor?.startsWith('stoa ') ?? false;
  const problems: Problem[] = [];
  const complain: Complain = (where, message) => problems.push({ kind: 'arithmetic', where, message });
  checkScores(report, ours, complain);
  const lettered = [
    ...Object.entries(report.scores ?? {}).map(([key, each]) => [`scores.${key}`, each] as const),
    ...(report.agent_grades ?? []).map((each, index) => [`agent_grades.${index}`, each] as const),
  ];
  for (const [where, each] of lettered) {
    if (each?.grade && !letterFits(each.score, each.grade, ours))
      complain(where, `${each.score} is ${letterFor(each.score)}, not ${each.grade}.`);
  }
  checkCounts(report, complain);
  return problems;
}
