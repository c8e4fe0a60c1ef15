// Lines of a log or a commit message that are worth an auditor's look. Patterns find them; the model weighs them.
import { timestamp } from '../../../platform/text.ts';
import type { Level } from '../../model/schema/common.ts';
import type { ProcessFinding, SignalType } from '../../model/schema/process-evidence.ts';
import type { Commit } from '../../team/contributors/index.ts';
import { excerpt } from '../data/excerpt.ts';
import { MINUTE } from '../data/time.ts';
import { timeOf, type WorkerLog } from './log.ts';

export interface Hit {
  type: SignalType;
  severity: Level;
  line: number;
  /** The same for lines that differ only in numbers. */
  key: string;
  text: string;
}

type Rule = [SignalType, Level, RegExp];

const words = (...phrases: string[]): RegExp => new RegExp(String.raw`\b(?:${phrases.join('|')})`, 'i');

const IGNORED = words(
  '(?:git (?:commit|push)\\b.{0,200})--no-verify',
  '(?:skip(?:ping)?|disabl(?:e|ing)|comment(?:ing|ed)? out) (?:the |this |these |that )?(?:failing )?(?:tests?|lint(?:er|ing)?|type ?check|validation)\\b',
  "(?:I(?:'ll| will)? ignor(?:e|ed)|ignoring|contrary to|despite) (?:the |that |this )?(?:spec|instruction|requirement|constraint)",
  '(?:even though|although) the (?:spec|task|instructions?) (?:says?|asks?|requires?)',
);
const PASTED = words(
  '(?:cop(?:ied|ying)|past(?:ed|ing)|lifted) (?:\\w+ ){0,3}from\\b',
  'copy[- ]past',
  'stack ?overflow\\.com',
);
const WORKAROUND = words('work[- ]?around', 'hack(?:y|ed)?\\b', 'hard-?cod(?:e|ed|ing) ', 'monkey-?patch');

// The first rule that fits a line names it.
const LOG_RULES: Rule[] = [
  [
    'tool_misuse',
    'warning',
    words(
      'InputValidationError',
      'No such tool available',
      'Invalid tool param',
      'File has not been read yet',
      'String to replace not found',
      'command not found',
      '(?:unknown|unrecognized|invalid) (?:option|flag|arguments?)\\b',
    ),
  ],
  ['ignored_instruction', 'warning', IGNORED],
  [
    'time_sink',
    'warning',
    /\btimed out\b|\b(?:took|for|after) (?:\d+h(?:ours?)?|(?:[1-9]\d+)(?:m| ?min\w*))\b|\bsleep (?:[3-9]\d\d|\d{4,})\b/i,
  ],
  [
    'error_encountered',
    'warning',
    /(?:^|[\s:])(?:[A-Z]\w{0,40}(?:Error|Exception)|[Ee]rror(?: TS\d+|\[E\d+\])?|fatal|panic):\s|\b(?:ERROR|FAIL(?:ED)?|CONFLICT)\b|Traceback \(most recent|npm (?:ERR!|error)|\b[1-9]\d* (?:tests? )?fail(?:ed|ing)\b|\b[Ee]xit(?:ed with)? code [1-9]|Segmentation fault/,
  ],
  ['retry_workaround', 'warning', WORKAROUND],
  [
    'retry_workaround',
    'info',
    words(
      'retrying\\b',
      'try(?:ing)? (?:\\w+ )?again',
      'attempt \\d',
      '(?:different|another) approach',
      'falling back',
    ),
  ],
  [
    'spec_confusion',
    'warning',
    words(
      'unclear\\b',
      'ambiguous\\b',
      'contradict',
      'not (?:sure|clear) (?:what|whether|which|if|how)',
      "(?:spec|task|description) (?:doesn't|does not) (?:say|specify|mention)",
      "I(?:'ll| will) assume",
    ),
  ],
  [
    'instruction_reference',
    'info',
    words(
      '(?:re-?read(?:ing)?|re-?check(?:ing)?|go(?:ing)? back to) (?:the )?(?:task|spec|instruction|requirement|acceptance)',
      'Read\\(.{0,200}(?:project_spec|CLAUDE|AGENTS)\\.md',
    ),
  ],
  ['copy_paste_artifact', 'info', PASTED],
];

const COMMIT_RULES: Rule[] = [
  ['ignored_instruction', 'warning', IGNORED],
  ['retry_workaround', 'warning', WORKAROUND],
  ['retry_workaround', 'info', /^Revert "|\b(?:try again|another attempt|(?:second|third) attempt)\b/i],
  ['copy_paste_artifact', 'info', PASTED],
];

// A numbered line of a file or a diff is code that was shown, not something that happened.
const LISTING = /^[\s⎿]*\d+(?:→|\t| [-+]| {2,})/;
const READ_PER_LINE = 1000;
const SILENCE_MS = 10 * MINUTE;
/** This many of one error are a loop. */
export const LOOP_LENGTH = 3;

export function findHits(lines: string[]): Hit[] {
  const hits: Hit[] = [];
  let lastTime: number | undefined;
  for (const [index, whole] of lines.entries()) {
    const line = whole.slice(0, READ_PER_LINE);
    const time = timeOf(line);
    if (time !== undefined && lastTime !== undefined && time - lastTime >= SILENCE_MS) {
      const text = `Nothing was logged for ${Math.round((time - lastTime) / MINUTE)} minutes before: ${line}`;
      hits.push({ type: 'time_sink', severity: 'warning', line: index + 1, key: `silence ${index}`, text });
    }
    lastTime = time ?? lastTime;
    const rule = LISTING.test(line) ? undefined : LOG_RULES.find(([, , pattern]) => pattern.test(line));
    if (!rule) continue;
    hits.push({ type: rule[0], severity: rule[1], line: index + 1, key: line.replace(/[\d\s]+/g, ''), text: line });
  }
  return hits;
}

/** Where a line of a worker's log is, as the report says it. */
export function logPlace(log: WorkerLog, line: number): Omit<ProcessFinding, 'description' | 'signal_type'> {
  const time = timeOf(log.lines[line - 1]);
  return {
    agent_label: log.label,
    pane_id: log.paneId,
    approx_log_line: line,
    ...(time !== undefined && { timestamp: timestamp(new Date(time)) }),
  };
}

/** Repeats become one signal with a count. An error that loops is graver than one that passes. */
export function logSignals(log: WorkerLog, hits: Hit[]): ProcessFinding[] {
  const signals = new Map<string, ProcessFinding & { occurrences: number }>();
  for (const { type, severity, line, key, text } of hits) {
    const signal = signals.get(key) ?? {
      ...logPlace(log, line),
      signal_type: type,
      description: excerpt(text),
      severity,
      occurrences: 0,
    };
    signal.occurrences++;
    if (type === 'error_encountered' && signal.occurrences >= LOOP_LENGTH) signal.severity = 'error';
    signals.set(key, signal);
  }
  return [...signals.values()];
}

export function commitSignals(label: string, { hash, subject, body, time }: Commit): ProcessFinding[] {
  for (const line of [subject, ...body.split('\n')]) {
    const rule = COMMIT_RULES.find(([, , pattern]) => pattern.test(line.slice(0, READ_PER_LINE)));
    if (!rule) continue;
    const place = { agent_label: label, commit: hash.slice(0, 12), timestamp: timestamp(new Date(time * 1000)) };
    return [{ ...place, signal_type: rule[0], severity: rule[1], description: excerpt(line) }];
  }
  return [];
}
