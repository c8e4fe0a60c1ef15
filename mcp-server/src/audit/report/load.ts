import * as z from 'zod';
import { Refusal } from '../../platform/errors.ts';
import { readJson } from '../../platform/files.ts';
import { stoaCommand } from '../../platform/plugin-root.ts';
import { checked } from '../../platform/schema.ts';
import { type Report, report } from '../model/schema/report.ts';

export function reportJsonSchema(): Record<string, unknown> {
  return { title: 'Epictetus audit report', ...z.toJSONSchema(report, { io: 'input', target: 'draft-7' }) };
}

export function readRawReport(path: string): Record<string, unknown> {
  if (/\.(md|html|sarif)$/i.test(path)) throw new Refusal(`${path} is a rendering. Give the .json report beside it.`);
  const raw = readJson(path);
  if (raw === undefined) throw new Refusal(`There is no report ${path}.`);
  if (raw instanceof Object && ('scores' in raw || 'metadata' in raw || 'issues' in raw))
    return raw as Record<string, unknown>;
  throw new Refusal(`${path} is not an Epictetus report: it has no metadata, scores or issues.`);
}

/** Other programs write null for what is absent. */
function withoutNulls(value: unknown): unknown {
  if (Array.isArray(value)) return value.filter((each) => each !== null).map(withoutNulls);
  if (!(value instanceof Object)) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, each]) => (each === null ? [] : [[key, withoutNulls(each)]])),
  );
}

export function loadReport(path: string): Report {
  return checked(
    report,
    withoutNulls(readRawReport(path)),
    `${path} is not a valid report (\`${stoaCommand('audit verify')}\` lists every problem)`,
  );
}
