import { type Audit, slot } from '../model/audit.ts';
import { surveyOf } from '../survey/kept.ts';
import { type Evidence, faultsFrom, type Judgements } from './rules.ts';

export const judgementsSlot = slot<Judgements>('scores');

export function evidenceOf(audit: Audit): Evidence {
  const { files_by_role, spec_documents } = surveyOf(audit);
  const suite = audit.sections.test_suite;
  const lacksTests = !files_by_role.test || suite?.passed === false;
  return {
    findings: audit.findings,
    faults: faultsFrom(audit.sections.runtime_smoke_test),
    lacking: [
      ...(lacksTests ? ['testing'] : []),
      ...(spec_documents.some(({ kind }) => kind === 'readme') ? [] : ['documentation_spec_fidelity']),
    ],
  };
}
