import * as z from 'zod';
import { mostCommon } from '../../platform/collections.ts';
import { Refusal } from '../../platform/errors.ts';
import { plural, someOf } from '../../platform/text.ts';
import { sourcesOf } from '../findings/for-audit.ts';
import { checkProse } from '../findings/prose.ts';
import { coverageOf, openBatches, readingOf } from '../findings/reading/batches.ts';
import { batchBrief, FINDING_SHAPE, LOOK_FOR, readingInstruction } from '../findings/reading/brief.ts';
import { describeLead, findLeads, readLeads, saveLeads } from '../findings/reading/leads.ts';
import { slot } from '../model/audit.ts';
import { definePhase } from './phase.ts';

const scanSlot = slot('scan', z.array(z.string()));
const SCANNED_FILES = 12;
const READERS_AT_ONCE = 8;
const LISTED_LEADS = 30;

export const codeReadPhase = definePhase({
  number: 2,
  name: 'Code Read',
  inMini: true,
  async begin(draft, { project, signal }) {
    const sources = sourcesOf(draft, signal);
    const { leads, entryPoints } = await findLeads(sources);
    saveLeads(project, draft, leads);
    const { codebase, reachability } = await sources.analysis();
    const weight = ({ file, lines }: { file: string; lines: number }): number =>
      codebase.outlines.get(file)?.complexity ?? lines / 10;
    const live = readingOf(draft)
      .batches.flat()
      .filter(({ file }) => (reachability.files.get(file)?.status ?? 'orphaned') !== 'orphaned')
      .sort((a, b) => weight(b) - weight(a));
    scanSlot.set(
      draft,
      [...new Set([...entryPoints.slice(0, 4), ...live.map(({ file }) => file)])].slice(0, SCANNED_FILES),
    );
  },
  guidance(audit) {
    if (audit.mode === 'mini') {
      return `Scan, do not read everything: the files in \`start_with\` (under ${audit.root}) and the leads. Look for bugs first, and for ${LOOK_FOR[audit.projectType]}. Call recordFindings {filesRead: [{file, purpose}], findings: [${FINDING_SHAPE}]}, listing only files that you did read with the Read tool: the report says how many of how many.`;
    }
    const open = openBatches(audit).map(({ batch }) => batch);
    if (open.length === 0) return 'No file is left to read.';
    if (open.length === 1)
      return `One batch is left, in \`next_batch\`; read it yourself. ${readingInstruction(audit)}`;
    return `${plural(open.length, 'batch', 'batches')} unread. Start one stoa:reader agent (give it no name) for each of ${open.slice(0, READERS_AT_ONCE).join(', ')}, all in one message, with only the prompt "Read batch ${open[0]}." (its own number). If they run in the background, end your turn to wait for them. They record their own findings. Then call auditStatus for any that are left. Without subagents, start with \`next_batch\`; each answer hands you the next. ${readingInstruction(audit)}`;
  },
  facts(audit, { project }) {
    const leads = readLeads(project, audit);
    const dealt = new Set(
      readingOf(audit)
        .batches.flat()
        .map(({ file }) => file),
    );
    const next = audit.mode === 'full' ? openBatches(audit)[0] : undefined;
    const { carried = {} } = readingOf(audit);
    const yours =
      audit.mode === 'mini' ? leads : leads.filter(({ file }) => !dealt.has(file) && !Object.hasOwn(carried, file));
    return {
      ...coverageOf(audit),
      lead_counts: Object.fromEntries(mostCommon(leads.map(({ kind }) => kind))),
      [audit.mode === 'mini' ? 'leads' : 'leads_outside_the_batches']: yours.slice(0, LISTED_LEADS).map(describeLead),
      start_with: audit.mode === 'mini' ? scanSlot.get(audit) : undefined,
      next_batch: next && batchBrief(project, audit, next.batch),
    };
  },
  conclusion: z.strictObject({
    assessment: z.string().max(3000).optional().describe('How the code is put together, in a few sentences.'),
  }),
  async complete(draft, { assessment }, { signal }) {
    const open = openBatches(draft);
    const { files_read, files_total } = coverageOf(draft);
    if (draft.mode === 'full' && open.length > 0) {
      const files = open.flatMap(({ unread }) => unread.map(({ file }) => file));
      throw new Refusal(
        `Only ${files_read} of ${files_total} files have been read. Unread: ${someOf(files, 10)}, in batch ${someOf(
          open.map(({ batch }) => String(batch)),
          20,
        )}. Have them read and listed in recordFindings' filesRead; auditStatus hands out the next batch.`,
      );
    }
    await checkProse(draft, assessment, signal);
    draft.sections.code_read = { assessment };
  },
});
