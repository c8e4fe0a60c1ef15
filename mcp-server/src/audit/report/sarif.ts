import type { Location, Log, Result } from 'sarif';
import { sha256 } from '../../platform/hash.ts';
import { words } from '../../platform/text.ts';
import { listedFindings } from '../model/listed-findings.ts';
import type { Report } from '../model/schema/report.ts';
import { contentKey } from './review/compare.ts';

const LEVELS = { critical: 'error', major: 'warning', minor: 'note', info: 'note' } as const;
const RULES: Record<string, string> = {
  bug: 'The code misbehaves',
  smell: 'The code works, and is hard to read or change',
  ghost_code: 'The product does not use this code',
  spec_drift: 'The code and its specification differ',
  security: 'A security weakness',
  cross_agent: "Two contributors' work does not fit together",
};

function locationOf({ file, line, quote }: { file: string; line?: number; quote?: string }): Location {
  const region = line ? { startLine: line, snippet: quote ? { text: quote } : undefined } : undefined;
  const uri = file.split('/').map(encodeURIComponent).join('/');
  return { physicalLocation: { artifactLocation: { uri, uriBaseId: '%SRCROOT%' }, region } };
}

export function renderSarif(report: Report): string {
  const findings = listedFindings(report);
  const kinds = [...new Set(findings.map(({ kind }) => kind))].sort();
  const seen = new Map<string, number>();
  const results = findings.map((finding): Result => {
    const { id, kind, severity, description, dimension, status, spec } = finding;
    const digest = sha256(contentKey(finding)).slice(0, 32);
    seen.set(digest, (seen.get(digest) ?? 0) + 1);
    return {
      ruleId: kind,
      ruleIndex: kinds.indexOf(kind),
      level: LEVELS[severity],
      // Viewers read `[text](target)` in a message as a link.
      message: { text: description.replace(/\[([^\]]*)\]\(/g, '\\[$1\\](') },
      locations: [locationOf(finding)],
      relatedLocations: spec && [{ id: 1, message: { text: 'Specified here' }, ...locationOf(spec) }],
      partialFingerprints: { 'stoaContent/v1': `${digest}:${seen.get(digest)}` },
      properties: { id, dimension, status },
    };
  });
  const rules = kinds.map((id) => ({
    id,
    shortDescription: { text: Object.hasOwn(RULES, id) ? (RULES[id] as string) : words(id) },
    properties: id === 'security' ? { tags: ['security'] } : undefined,
  }));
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
