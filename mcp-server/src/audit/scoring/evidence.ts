import { type Audit, slot } from '../model/audit.ts';
import { isOpen } from '../model/listed-findings.ts';
import { surveyOf } from '../survey/kept.ts';
import { applyCaps, type Capped, capsFrom } from './caps.ts';
import { type Evidence, faultsFrom, type Judgement, judgements } from './rules.ts';

export const judgementsSlot = slot('scores', judgements);

export function evidenceOf(audit: Audit): Evidence {
  const { files_by_role, spec_documents } = surveyOf(audit);
  const suite = audit.sections.test_suite;
  const lacksTests = !files_by_role.test || suite?.passed === false;
  const findings = audit.findings.filter(isOpen);
  return {
    findings,
    caps: capsFrom(findings, audit.sections),
    faults: faultsFrom(audit.sections.runtime_smoke_test),
    lacking: [
      ...(lacksTests ? ['testing'] : []),
      ...(spec_documents.some(({ kind }) => kind === 'readme') ? [] : ['documentation_spec_fidelity']),
    ],
  };
}

/** The auditor's scores, each held to its cap. */
export function scoresOf(audit: Audit): Record<string, Capped<Judgement>> {
  return applyCaps(judgementsSlot.get(audit) ?? {}, evidenceOf(audit).caps);
}
