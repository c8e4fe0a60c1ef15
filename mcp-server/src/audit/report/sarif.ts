import { posix } from 'node:path';
import type { Location, Log, ReportingDescriptor, Result } from 'sarif';
import { sha256 } from '../../platform/hash.ts';
import { words } from '../../platform/text.ts';
import { contentKey } from '../findings/matching.ts';
import { type Listed, listedFindings, provedBy } from '../model/listed-findings.ts';
import type { Report } from '../model/schema/report.ts';

const LEVELS = { critical: 'error', major: 'warning', minor: 'note', info: 'note' } as const;
const RULES: Record<string, [summary: string, help: string]> = {
  bug: ['The code misbehaves', 'Write a test that shows the wrong result, then correct the code.'],
  smell: ['The code works, and is hard to read or change', 'Simplify it, and keep its behaviour.'],
  ghost_code: ['The product does not use this code', 'Delete it, or connect it to an entry point.'],
  spec_drift: ['The code and its specification differ', 'Change whichever of the two is wrong.'],
  security: ['The code has a security weakness', 'Close it, and replace any credential that it exposed.'],
  cross_agent: ["Two contributors' work does not fit together", 'Agree on one interface, and change both sides.'],
};

function ruleOf(id: string): ReportingDescriptor {
  const [summary, help] = (Object.hasOwn(RULES, id) && RULES[id]) || [words(id), "See the audit's report."];
  return {
    id,
    shortDescription: { text: summary },
    fullDescription: { text: `${summary}. Each result says what is wrong at its place.` },
    help: { text: help },
    properties: id === 'security' ? { tags: ['security'] } : undefined,
  };
}

/** Code scanning wants paths from the top of the repository, and a report's start at the audited folder. */
function locationOf({ metadata }: Report, { file, line, quote }: Pick<Listed, 'file' | 'line' | 'quote'>): Location {
  const region = line ? { startLine: line, snippet: quote ? { text: quote } : undefined } : undefined;
  const uri = posix
    .join(metadata.repository_folder ?? '', file)
    .split('/')
    .map(encodeURIComponent)
    .join('/');
  return { physicalLocation: { artifactLocation: { uri, uriBaseId: '%SRCROOT%' }, region } };
}

export function renderSarif(report: Report): string {
  const findings = listedFindings(report);
  const kinds = [...new Set(findings.map(({ kind }) => kind))].sort();
  const seen = new Map<string, number>();
  const results = findings.map((finding): Result => {
    const { id, kind, severity, description, dimension, status, spec, fix, dismissal } = finding;
    const digest = sha256(contentKey(finding)).slice(0, 32);
    seen.set(digest, (seen.get(digest) ?? 0) + 1);
    return {
      ruleId: kind,
      ruleIndex: kinds.indexOf(kind),
      level: LEVELS[severity],
      // Viewers read `[text](target)` in a message as a link.
      message: { text: description.replace(/\[([^\]]*)\]\(/g, '\\[$1\\](') },
      locations: [locationOf(report, finding)],
      relatedLocations: spec && [{ id: 1, message: { text: 'Specified here' }, ...locationOf(report, spec) }],
      partialFingerprints: { 'stoaContent/v1': `${digest}:${seen.get(digest)}` },
      suppressions: dismissal && [
        {
          kind: 'external',
          status: 'accepted',
          justification: dismissal.reason,
          properties: dismissal.until ? { until: dismissal.until } : undefined,
        },
      ],
      properties: { id, dimension, status, fix, proved_by: provedBy(finding) },
    };
  });
  const rules = kinds.map(ruleOf);
  const log: Log = {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Epictetus', version: /^stoa (.+)/.exec(report.metadata.auditor ?? '')?.[1], rules } },
        results,
        properties: { weighted_total: report.scores.weighted_total },
      },
    ],
  };
  return `${JSON.stringify(log, null, 2)}\n`;
}
