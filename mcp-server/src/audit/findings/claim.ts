// One claim, from the model's words to a finding or a refusal.

import * as z from 'zod';
import { classifyPath } from '../../code/index.ts';
import { Refusal } from '../../platform/errors.ts';
import { describeIssues } from '../../platform/schema.ts';
import { toLf, truncate } from '../../platform/text.ts';
import type { ProjectType } from '../model/schema/common.ts';
import { type Citation, type Finding, findingKind, severity } from '../model/schema/findings.ts';
import { repro } from '../model/schema/probe.ts';
import { type Dimension, dimensionsOf } from '../scoring/weights.ts';
import { checkAbsent } from './absence.ts';
import { type Cited, checkCitation } from './citation.ts';
import { checkRepro } from './repro.ts';
import { maskerFor, withoutSecrets } from './secrets.ts';
import type { Sources } from './sources.ts';
import { checkUnused } from './unused.ts';
import { callsNotBuilt, codeWords } from './wording.ts';

export const citationInput = z.strictObject({
  file: z.string().min(1).describe('Relative to the audited folder.'),
  line: z.int().min(1).describe('Where the quote is.'),
  quote: z
    .string()
    .min(1)
    .max(2000)
    .describe('Copied exactly from that line, without the line number. It may run over several.'),
});

export const claimInput = citationInput.extend({
  kind: findingKind.describe('A `bug` misbehaves; a `smell` works and is hard to live with.'),
  severity: severity.describe('`critical`: data loss, a breach, or the main path fails. `major`: users will meet it.'),
  description: z.string().trim().min(1).max(2000).describe('What is wrong, and what follows from it.'),
  fix: z.string().trim().min(1).max(1000).optional().describe('How to mend it, in words.'),
  repro: repro.optional().describe('A run that shows the fault. Nothing runs until reproduceFindings is allowed.'),
  dimension: z.string().optional().describe("The score that it counts against. By default, its kind's."),
  symbol: z.string().optional().describe('For `ghost_code`: the unused function, class or `Class.method`.'),
  spec: citationInput.optional().describe('For `spec_drift`: what the spec says.'),
  absent: z
    .array(z.string())
    .max(20)
    .optional()
    .describe('For something not built: names that an implementation would contain.'),
  examined: z
    .array(z.string())
    .optional()
    .describe('Files that hold an `absent` name, and that you read and ruled out.'),
  canRecur: z.boolean().optional().describe('The way the work was run would produce this again.'),
  frontEnd: z
    .boolean()
    .optional()
    .describe('In a fullstack project: it is in the front end. By default, told from its path.'),
});

export type Checked = Omit<Finding, 'id'>;

const DIMENSION_OF: Record<Finding['kind'], Dimension> = {
  bug: 'correctness_reliability',
  smell: 'code_quality',
  ghost_code: 'code_quality',
  spec_drift: 'documentation_spec_fidelity',
  security: 'security',
  cross_agent: 'architecture_design',
};
const FRONT_END =
  /\.(?:[jt]sx|vue|svelte|astro|html?|s?css|less)$|(?:^|\/)(?:front-?end|client|web|ui|public|static)\//i;
const RUNNER_TEXT = /(?:^|\/)(?:CLAUDE|AGENTS|GEMINI)\.md$/;
const CONTEXT_LINES = 2;
const MAX_EXCERPT_LINES = 14;

function parseClaim(raw: unknown): z.output<typeof claimInput> {
  // Models write null for "does not apply".
  const given =
    raw instanceof Object ? Object.fromEntries(Object.entries(raw).filter(([, value]) => value !== null)) : raw;
  const parsed = claimInput.safeParse(given);
  if (parsed.success) return parsed.data;
  const unplaced = parsed.error.issues.some(({ path }) => ['file', 'line', 'quote'].includes(String(path[0])));
  const rule =
    ' Every finding needs `file`, `line` and `quote`; for something absent, cite the place that requires it.';
  throw new Refusal(`${describeIssues(parsed.error)}.${unplaced ? rule : ''}`);
}

export function excerptOf({ text, line, endLine }: Cited, mask: (text: string) => string): Finding['excerpt'] {
  const first = Math.max(1, line - CONTEXT_LINES);
  const lines = text
    .replace(/\n$/, '')
    .split('\n')
    .slice(first - 1, Math.min(endLine + CONTEXT_LINES, first - 1 + MAX_EXCERPT_LINES));
  return { first_line: first, text: lines.map((each) => truncate(mask(each), 240)).join('\n') };
}

async function checkSpec(sources: Sources, spec: Citation, inExperiment: boolean): Promise<Citation> {
  const cited = await checkCitation(sources, spec).catch((error) => {
    throw error instanceof Refusal ? new Refusal(`In \`spec\`: ${error.message}`) : error;
  });
  if (inExperiment && RUNNER_TEXT.test(cited.file)) {
    throw new Refusal(
      `${cited.file} is the runner's workflow text, not the spec. Cite ../project_spec.md or the README.`,
    );
  }
  return { file: cited.file, line: cited.line, quote: maskerFor(cited.text, false)(toLf(spec.quote)) };
}

export async function checkClaim(
  sources: Sources,
  raw: unknown,
  { projectType, runFolder }: { projectType: ProjectType; runFolder?: string },
): Promise<Checked> {
  const claim = parseClaim(raw);
  const { kind, description, symbol } = claim;
  const notBuilt = Boolean(claim.absent?.length) || callsNotBuilt(description);
  const dimension = claim.dimension ?? (notBuilt && kind === 'spec_drift' ? 'completeness' : DIMENSION_OF[kind]);
  const dimensions: string[] = dimensionsOf(projectType);
  if (!dimensions.includes(dimension)) throw new Refusal(`\`dimension\` must be one of ${dimensions.join(', ')}.`);

  const cited = await checkCitation(sources, claim);
  if (claim.repro) checkRepro(sources.root, claim.repro);
  const { role, isCode, secret } = classifyPath(cited.file);
  const citesProse = role === 'docs' && !isCode;
  const spec = claim.spec && (await checkSpec(sources, claim.spec, runFolder !== undefined));
  if (kind === 'spec_drift' && !(notBuilt && citesProse)) {
    if (!spec)
      throw new Refusal(
        'A spec violation needs `spec`: the file, line and quote of what was specified. What was never specified is not a violation. For a feature that the documents leave out, `spec` quotes the passage that should mention it.',
      );
    if (citesProse || (spec.file === cited.file && spec.line === cited.line)) {
      throw new Refusal(
        'A spec violation quotes the code in `file`, `line` and `quote`, and the spec in `spec`. If there is no code to quote, add `absent`.',
      );
    }
  }
  if (
    dimension === 'completeness' &&
    notBuilt &&
    !spec &&
    !citesProse &&
    !/todo|fixme|stub|implement/i.test(claim.quote)
  ) {
    throw new Refusal(
      'Nothing is marked down for lacking what was never specified. Add `spec`: the place that requires it.',
    );
  }
  // A whole command line of the promise would be found nowhere, built or not.
  const promised = citesProse ? codeWords(claim.quote).filter((word) => !/\s/.test(word)) : [];
  const names = [claim.absent ?? [], codeWords(description), promised].find(({ length }) => length > 0);
  const absent = notBuilt ? (names ?? []) : undefined;
  // A stub that says so itself is its own proof.
  const isStub = absent?.length === 0 && isCode && /todo|fixme|implement/i.test(claim.quote);
  const search = absent && !isStub ? [await checkAbsent(sources, absent, [cited.file, ...(claim.examined ?? [])])] : [];
  const proof = await checkUnused(sources, cited, { ghost: kind === 'ghost_code', description, symbol });
  const checks = [...search, ...(proof.checks ?? [])];
  const mask = maskerFor(cited.text, secret || kind === 'security');
  return {
    file: cited.file,
    line: cited.line,
    quote: mask(toLf(claim.quote)),
    kind,
    severity: claim.severity,
    dimension,
    description: mask(description),
    fix: claim.fix && mask(claim.fix),
    repro: claim.repro && withoutSecrets(claim.repro, [cited.text]),
    status: proof.confirmed ? 'confirmed' : 'quote_checked',
    checks: checks.length > 0 ? checks : undefined,
    symbol: proof.symbol ?? symbol,
    spec,
    absent: search.length > 0 ? absent : undefined,
    examined: search.length > 0 ? claim.examined?.map((path) => sources.open(path).file) : undefined,
    mentions: proof.mentions,
    excerpt: secret ? undefined : excerptOf(cited, mask),
    can_recur: claim.canRecur || undefined,
    front_end: projectType === 'fullstack' ? (claim.frontEnd ?? FRONT_END.test(cited.file)) : undefined,
  };
}
