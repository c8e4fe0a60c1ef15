import { UsageError } from '../../platform/errors.ts';
import { Arguments, findChoice, withUsage } from '../../workflow/arguments.ts';
import { PROJECT_TYPES, type ProjectType } from '../model/schema/common.ts';

export const USAGE =
  '/stoa:epictetus [path] [--type TYPE] [--session TMUX_SESSION] [--transcripts] [--mini] [--fresh] [--since REF]';

export interface AuditArguments {
  path?: string;
  type?: ProjectType;
  session?: string;
  mini: boolean;
  transcripts?: boolean;
  fresh?: boolean;
  since?: string;
}

function parseType(typed: string): ProjectType {
  const type = findChoice(PROJECT_TYPES, typed);
  if (type) return type;
  throw new UsageError(`Unknown --type ${JSON.stringify(typed)}. The types are ${PROJECT_TYPES.join(', ')}.`);
}

export function parseArguments(typed: string): AuditArguments {
  return withUsage(USAGE, () => {
    const given = new Arguments(typed, {
      word: ['type', 'session', 'since'],
      switches: ['mini', 'fresh', 'transcripts'],
    });
    const { positionals } = given;
    if (positionals.length > 1)
      throw new UsageError(`Give one path, not ${positionals.map((each) => JSON.stringify(each)).join(' and ')}.`);
    const type = given.one('type');
    return {
      path: positionals[0],
      type: type ? parseType(type) : undefined,
      session: given.one('session'),
      mini: given.has('mini'),
      transcripts: given.has('transcripts') || undefined,
      fresh: given.has('fresh') || undefined,
      since: given.one('since'),
    };
  });
}
