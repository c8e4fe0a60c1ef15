import { words } from '../../../platform/text.ts';
import type { Blocks } from '../../../view/blocks.ts';
import { type Inline, prose, type Tone } from '../../../view/inline.ts';
import type { SmokeTestSection } from '../../model/schema/smoke-test.ts';
import type { Section } from './section.ts';

const TONES: Record<string, Tone> = {
  works: 'good',
  fully_functional: 'good',
  broken: 'bad',
  non_functional: 'bad',
};

function badge(key: string): Inline {
  return { badge: words(key), tone: TONES[key] ?? 'warn' };
}

function yesNo(value: boolean | undefined): string {
  return value === undefined ? 'not judged' : value ? 'yes' : 'no';
}

function featureRow(feature: SmokeTestSection['features_verified'][number]): Inline[] {
  const { status, detail, evidence, blocking_dependency, spec_claims_working } = feature;
  const remarks = [
    detail,
    blocking_dependency && `Needs ${blocking_dependency}.`,
    spec_claims_working && status !== 'works' && 'The spec says that it works.',
    evidence && `Seen: ${evidence.join('; ')}`,
  ];
  return [feature.feature, badge(status), prose(remarks.filter(Boolean).join(' '))];
}

function resultBlocks(smoke: SmokeTestSection): Blocks {
  const { verdict, start_command, start_errors = [], features_verified, missing_dependencies = [], notes = [] } = smoke;
  return [
    {
      paragraph: [
        verdict && [badge(verdict), ': '],
        smoke.app_starts ? 'the product starts' : 'the product does not start',
        start_command && [' with ', { code: start_command }],
        '.',
      ],
    },
    start_errors.length > 0 && { source: start_errors.join('\n') },
    smoke.tests_hide_real_failures && {
      paragraph: [{ strong: 'The tests hide real failures:' }, ' the suite passes, and the running product fails.'],
    },
    features_verified.length > 0 && { table: ['Feature', 'Status', 'Detail'], rows: features_verified.map(featureRow) },
    missing_dependencies.length > 0 && {
      table: ['Missing dependency', 'Required by', 'In scope', 'Documented'],
      rows: missing_dependencies.map(({ dependency, required_by = [], in_scope, documented, observed }) => [
        [dependency, observed === false && ' (read from the code)'],
        required_by.join(', '),
        yesNo(in_scope),
        yesNo(documented),
      ]),
    },
    notes.length > 0 && { list: notes.map(prose) },
  ];
}

export const smokeTestSection: Section = {
  title: 'Runtime Smoke Test',
  blocks({ runtime_smoke_test: smoke }) {
    if (!smoke) return [];
    if (smoke.ran !== false) return resultBlocks(smoke);
    return [{ paragraph: [{ strong: 'Not run.' }, ` ${smoke.not_run_reason ?? ''} No score is lowered for that.`] }];
  },
};
