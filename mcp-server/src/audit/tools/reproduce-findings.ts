import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { Refusal } from '../../platform/errors.ts';
import { defineTool, type ToolContext } from '../../workflow/tool.ts';
import { sourcesOf } from '../findings/for-audit.ts';
import { reopen } from '../findings/memory/changes.ts';
import { recordReproduction, reproducibleIn } from '../findings/repro.ts';
import { scepticInstruction } from '../findings/sceptic.ts';
import { maskerFor } from '../findings/secrets.ts';
import { type Audit, readAudit, updateAudit } from '../model/audit.ts';
import { type Reproduction, reproduction } from '../model/schema/findings.ts';
import { requireFolders } from '../runtime/fields.ts';
import { grantPermit, runSettings } from '../runtime/reproduce/permit.ts';
import { withReproducer } from '../runtime/reproduce/run.ts';
import { selectReproductions } from './reproductions.ts';
import { pathField } from './target.ts';

const OUTPUT_BUDGET = 12_000;

const result = reproduction.omit({ carried: true }).extend({
  id: z.string(),
  fixed: z.boolean().optional().describe('It is a finding of the last audit, and its probe passes now.'),
});

/** Returns true if the run proves an earlier finding fixed. */
function record(draft: Audit, id: string, ran: unknown, outcome: Reproduction, { signal }: ToolContext): boolean {
  const finding = reproducibleIn(draft).find((each) => each.id === id);
  // It may have been refuted, or given another probe, while this one ran.
  if (!finding || !isDeepStrictEqual(finding.repro, ran)) return false;
  const sources = sourcesOf(draft, signal);
  const opened = sources.open(finding.file);
  const mask = maskerFor('text' in opened ? opened.text : '', finding.kind === 'security');
  const masked = {
    ...outcome,
    detail: mask(outcome.detail),
    output: outcome.output ? mask(outcome.output) : undefined,
  };
  const isFixed = recordReproduction(draft, finding, masked);
  if (outcome.outcome === 'reproduced') reopen(draft, sources, finding);
  return isFixed;
}

export const reproduceFindings = defineTool({
  name: 'reproduceFindings',
  description:
    "Runs the findings' reproductions in scratch copies. One that fails, shows its text and depends on the cited file is reproduced; one that passes refutes its finding. With no audit under way it runs the newest report's. It runs commands, so the user is asked.",
  input: runSettings.extend({
    ids: z.array(z.string()).min(1).optional().describe('By default every open finding that has a `repro`.'),
    probes: z
      .record(z.string(), z.unknown())
      .optional()
      .describe('Leave it out. stoa fills in each `repro` by id, so that the user sees what they are asked to allow.'),
    reportPath: z.string().optional().describe("Runs this report's reproductions, and records nothing."),
    path: pathField,
  }),
  output: z.strictObject({ results: z.array(result), next: z.string() }),
  annotations: { readOnlyHint: false, destructiveHint: true, openWorldHint: true },
  masterOnly: true,
  async handler({ ids, probes, reportPath, path, ...settings }, context) {
    const { root, audit, type, findings } = selectReproductions(context, { ids, path, reportPath });
    if (findings.length === 0) return { results: [], next: 'No open finding has a `repro`, so nothing was run.' };
    const unseen = findings.filter(({ id, repro }) => probes && !isDeepStrictEqual(probes[id], repro));
    if (unseen.length > 0) {
      const named = unseen.map(({ id }) => id).join(', ');
      throw new Refusal(`The reproduction of ${named} is not what the user was shown. Call again, without \`probes\`.`);
    }
    requireFolders(root, [...settings.setup, ...(settings.start ?? [])]);
    for (const { repro } of findings) grantPermit(root, repro, settings);

    const results: z.input<typeof result>[] = [];
    await withReproducer({ root, type, settings }, context, async (reproducer) => {
      for (const finding of findings) {
        const { id, repro } = finding;
        context.progress(`Reproducing ${id}`, results.length, findings.length);
        const outcome = await reproducer.reproduce(finding);
        const fixed =
          audit &&
          (await updateAudit(context.project, audit.id, (draft) => record(draft, id, repro, outcome, context)));
        const output = outcome.output?.slice(-Math.floor(OUTPUT_BUDGET / findings.length));
        results.push({ id, ...outcome, output: output || undefined, fixed: fixed || undefined });
      }
    });
    const next = [
      results.some(({ outcome }) => outcome === 'inconclusive') &&
        'An inconclusive finding stays, unproved. To try a better probe, record the finding again with it.',
      audit
        ? (audit.phase ?? 0) >= 6 && scepticInstruction(readAudit(context.project, audit.id))
        : 'Nothing was recorded.',
      audit && `Then go on with phase ${audit.phase}.`,
    ];
    return { results, next: next.filter(Boolean).join(' ') };
  },
});
