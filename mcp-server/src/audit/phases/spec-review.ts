import * as z from 'zod';
import { Refusal } from '../../platform/errors.ts';
import { earlierSlot } from '../findings/earlier.ts';
import { checkProse } from '../findings/prose.ts';
import { readingOf } from '../findings/reading/batches.ts';
import type { Audit } from '../model/audit.ts';
import { surveyOf } from '../survey/kept.ts';
import { definePhase } from './phase.ts';

const MAP_CHARACTERS = 14_000;

function documentsOf(audit: Audit): string[] {
  return surveyOf(audit).spec_documents.flatMap(({ file, kind }) =>
    audit.mode === 'full' || kind === 'readme' ? file : [],
  );
}

export const specReviewPhase = definePhase({
  number: 3,
  name: 'Spec vs Implementation',
  inMini: true,
  guidance(audit) {
    if (documentsOf(audit).length === 0)
      return 'The audited folder has no document. If its repository has one about it, hold the code against that in the assessment; a finding cannot cite it. Otherwise say that there is none.';
    return [
      'Hold each promise in `documents` against the code. Send what differs to recordFindings, with kind "spec_drift":',
      '- Built differently: the code in file, line and quote, and the promise in spec: {file, line, quote}. Help text is a promise too. Add a `repro` whose probe expects what was promised.',
      '- Built and not documented: the same, with the passage that should mention it as spec.',
      '- Not built: the promise in file, line and quote, and absent: [names that an implementation would contain]. The whole project is searched for them.',
      ...(earlierSlot.get(audit)?.assessments.spec
        ? [
            '`earlier_assessment` stands for all that has not changed: check only the promises that the changed files touch. Leave out `assessment` to keep it.',
          ]
        : []),
      'What was never specified is no violation. Record no fault again that is already a finding. If nothing differs, record nothing.',
    ].join('\n');
  },
  facts(audit) {
    let room = MAP_CHARACTERS;
    const all = Object.entries(readingOf(audit).read).map(([file, purpose]) => `${file}: ${purpose}`);
    const map = all.filter(({ length }) => {
      room -= length;
      return room >= 0;
    });
    const earlier_assessment = earlierSlot.get(audit)?.assessments.spec;
    return {
      documents: documentsOf(audit),
      earlier_assessment,
      file_purposes: map,
      more_files: all.length - map.length || undefined,
    };
  },
  conclusion: z.strictObject({
    assessment: z
      .string()
      .trim()
      .min(1)
      .max(3000)
      .optional()
      .describe('Which promises you checked, and how well they are kept. A first audit needs it.'),
  }),
  async complete(draft, { assessment = earlierSlot.get(draft)?.assessments.spec }, { signal }) {
    if (!assessment) throw new Refusal('Give `assessment`: which promises you checked, and how well they are kept.');
    await checkProse(draft, assessment, signal);
    draft.sections.spec_review = { documents: documentsOf(draft), assessment };
  },
});
