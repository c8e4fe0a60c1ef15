import type * as z from 'zod';
import { Refusal } from './errors.ts';

const SHOWN_ISSUES = 8;

export function describeIssues(error: z.core.$ZodError, prefix: string[] = []): string {
  const issues = error.issues.slice(0, SHOWN_ISSUES).map(({ path, message }) => {
    const place = [...prefix, ...path.map(String)].join('.');
    return place ? `${place}: ${message}` : message;
  });
  const more = error.issues.length - issues.length;
  return issues.join('; ') + (more > 0 ? `; and ${more} more` : '');
}

/** `value` as the schema types it, or a refusal that names `source` and each wrong key. */
export function checked<Schema extends z.ZodType>(schema: Schema, value: unknown, source: string): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw new Refusal(`${source}: ${describeIssues(result.error)}`);
}
