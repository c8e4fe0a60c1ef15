import type { RunEvent } from '../model/events.ts';
import type { Run } from '../model/run.ts';
import { recordBatch, recordEscalation, recordLock } from './decisions.ts';
import * as friction from './friction.ts';
import * as nested from './nested.ts';

/** Every run leaves these. A shard's are left out, since shards write no shared file. */
async function keepRecords(run: Run, event: RunEvent): Promise<void> {
  const isNested = run.config.parentLease !== undefined;
  if ('detached' in event && event.detached && !isNested) return;
  switch (event.type) {
    case 'locked':
      friction.logLock(run, event);
      return recordLock(run, event);
    case 'claimed':
      // Handing out one item is no choice, but a nested run's evidence refers to the record.
      return event.entries.length > 1 || isNested ? recordBatch(run, event) : undefined;
    case 'escalated':
      friction.logEscalation(run, event);
      return recordEscalation(run, event);
    case 'submitted':
      return friction.logUntraced(run, event);
    case 'lost':
      return friction.logLost(run, event);
    case 'parked':
      return friction.logParked(run, event);
    case 'verified':
      return friction.logCommand(run, event);
    case 'blocked':
      return friction.logBlocked(run, event);
    default:
  }
}

async function answerToParent(run: Run, event: RunEvent): Promise<void> {
  switch (event.type) {
    case 'starting':
      return nested.admit(run, { isUnderWay: event.action === 'agent' });
    case 'locked':
      return event.subsetId && event.added.length > 0 ? nested.start(run) : undefined;
    case 'claimed':
      return nested.start(run);
    case 'submitting':
      return nested.admitOutput(run, event.entry);
    case 'submitted':
      return event.isRecorded ? nested.chargeOutput(run, event.entry, event.open === 0) : undefined;
    case 'verified':
      return nested.noteCommands(run, event.commands, event.failure === undefined);
    case 'spent':
      return nested.chargeAgent(run, event.spending);
    case 'blocked':
      return nested.noteBlocked(run);
    default:
  }
}

export async function listen(run: Run, event: RunEvent): Promise<void> {
  await keepRecords(run, event);
  if (run.config.parentLease !== undefined) await answerToParent(run, event);
}
