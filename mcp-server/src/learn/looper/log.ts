// looper_log.jsonl: what a piece of work needs, kept apart from how the pipeline served it. An entry changes nothing.
import * as z from 'zod';
import { maskSecrets } from '../../platform/secrets.ts';
import { timestamp } from '../../platform/text.ts';
import { shortId } from '../queue/store/hashes.ts';
import { appendRows, type Home, readRows } from './journal.ts';

export const sentence = z.string().trim().min(1).max(2000);

export const logSchema = z.strictObject({
  grain: z.enum(['micro', 'skill', 'composition', 'scaffold', 'tool', 'task']).describe('How wide the friction is.'),
  target_object: z
    .strictObject({ kind: sentence, ref: sentence, desired_movement: sentence })
    .describe('What was being worked on.'),
  instrument_object: z
    .strictObject({
      kind: sentence,
      ref: sentence,
      intended_role: sentence,
      observed_effect: z.enum(['helped', 'neutral', 'blocked', 'wasted', 'under-validated', 'over-complicated']),
      change_authority: z.enum(['evidence_only', 'backlog_candidate']).default('evidence_only'),
    })
    .describe('The route, validator, scaffold or tool that was used on it.'),
  target_feedback: sentence.describe('How the work stands.'),
  instrument_feedback: sentence.describe('What the instrument did well or badly.'),
  outcome: sentence.describe('What came of it. No reward class: that is for the parent to give.'),
});

export type Log = z.input<typeof logSchema>;

/** Gives the entry's id. The same entry is written once. */
export function writeLog(home: Home, given: Log): string {
  const log = JSON.parse(
    JSON.stringify(logSchema.parse(given), (_, value) => (typeof value === 'string' ? maskSecrets(value) : value)),
  );
  const id = shortId('LLOG', JSON.stringify(log));
  if (readRows(home, 'logs').some(({ log_id }) => log_id === id)) return id;
  const outcome = { summary: log.outcome, master_state: '[_]' };
  appendRows(home, 'logs', [{ log_id: id, ...log, outcome, recorded_at: timestamp() }]);
  return id;
}

export function logsAbout(home: Home, ref: string): unknown[] {
  return readRows(home, 'logs')
    .filter(({ target_object: target }) => target instanceof Object && 'ref' in target && target.ref === ref)
    .map(({ log_id }) => log_id);
}
