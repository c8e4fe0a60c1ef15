// Keeps the phases in order.
import { describeError, Refusal } from '../../../platform/errors.ts';
import { checked } from '../../../platform/schema.ts';
import type { ToolContext } from '../../../workflow/tool.ts';
import { type Audit, hasEnded } from '../../model/audit.ts';
import { PHASES } from '../index.ts';
import type { Phase, ServerPhase } from '../phase.ts';

export function whySkipped(phase: Phase | ServerPhase, audit: Audit, context: ToolContext): string | undefined {
  return audit.mode === 'mini' && !phase.inMini ? 'a mini audit leaves it out' : phase.skip?.(audit, context);
}

export function currentPhase(audit: Audit): Phase | undefined {
  return PHASES.find((phase): phase is Phase => phase.number === audit.phase && 'complete' in phase);
}

function end(draft: Audit, { number, name }: Phase | ServerPhase, reason?: string): void {
  draft.ended.push({
    phase: number,
    name,
    status: reason ? 'skipped' : 'complete',
    endedAt: new Date().toISOString(),
    reason,
  });
}

/** Passes every phase that needs no model, and opens the first that does. */
async function openNext(draft: Audit, context: ToolContext): Promise<void> {
  for (const phase of PHASES.filter(({ number }) => !hasEnded(draft, number))) {
    draft.phase = phase.number;
    const reason = whySkipped(phase, draft, context);
    if (reason) end(draft, phase, reason);
    else if ('run' in phase) end(draft, phase, await phase.run(draft, context).catch(describeError));
    else {
      context.progress(`Phase ${phase.number}: ${phase.name}`);
      try {
        await phase.begin?.(draft, context);
      } catch (error) {
        context.signal.throwIfAborted();
        draft.notes.push(`The measurements for ${phase.name} failed: ${describeError(error)}`);
      }
      return;
    }
  }
  draft.phase = null;
}

function outOfOrder(audit: Audit, number: number): Refusal {
  const known = PHASES.find((phase) => phase.number === number);
  if (!known) return new Refusal(`There is no phase ${number}. The audit is in phase ${audit.phase}.`);
  const record = audit.ended.find(({ phase }) => phase === number);
  const state = record ? (record.reason ? `was skipped (${record.reason})` : 'is complete already') : 'is out of order';
  const smoke =
    number >= 8 && !hasEnded(audit, 4.5) ? ' There is no report before a smoke test has been attempted.' : '';
  return new Refusal(
    `Phase ${number} (${known.name}) ${state}.${smoke} The audit is in phase ${audit.phase} (${currentPhase(audit)?.name}); auditStatus says what that needs.`,
  );
}

/** Refuses unless `number` is the phase under way and its gate passes. */
export async function concludePhase(
  draft: Audit,
  number: number,
  conclusion: unknown,
  context: ToolContext,
): Promise<void> {
  const phase = currentPhase(draft);
  if (phase?.number !== number) throw outOfOrder(draft, number);
  await phase.complete(
    draft,
    checked(phase.conclusion, conclusion, `Phase ${number} is not complete. In its conclusion`),
    context,
  );
  end(draft, phase);
  await openNext(draft, context);
}
