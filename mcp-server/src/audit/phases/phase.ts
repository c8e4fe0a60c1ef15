import type * as z from 'zod';
import type { ToolContext } from '../../workflow/tool.ts';
import type { Audit } from '../model/audit.ts';

interface PhaseBase {
  number: number;
  /** As in the progress file. */
  name: string;
  /** Whether `--mini` runs it. */
  inMini: boolean;
  /** Why it does not run in this audit, or undefined if it does. Asked when its turn comes, and for the plan. */
  skip?(audit: Audit, context: ToolContext): string | undefined;
}

/** A phase that the model concludes. Its methods run under the audit's lock, and change `draft` in place. */
export interface Phase<Conclusion extends z.ZodObject = z.ZodObject> extends PhaseBase {
  /**
   * Measures when the phase's turn comes, which saves the model a call. Never runs the project's commands.
   * If it throws, the phase opens all the same, with a note.
   */
  begin?(draft: Audit, context: ToolContext): void | Promise<void>;
  /** What to do now and which call to make next. Enough for a model that has nothing else. */
  guidance(audit: Audit): string;
  /** The page of the skill's references that goes with the guidance, since a headless model may not open it. */
  reference?(audit: Audit): string | false;
  /** What was measured, shown beside the guidance. Under 20,000 characters as JSON. */
  facts?(audit: Audit, context: ToolContext): Record<string, unknown>;
  /** What `completePhase` takes as `conclusion`: strict, each field described. The model is shown it. */
  conclusion: Conclusion;
  /** The gate: throws a Refusal that says what is missing, or records the conclusion. */
  complete(draft: Audit, conclusion: z.output<Conclusion>, context: ToolContext): void | Promise<void>;
}

/** A phase that needs no model. It is best effort: a failure is recorded as the reason for a skip. */
export interface ServerPhase extends PhaseBase {
  /** Resolves to why it was skipped, or to undefined once it is done. */
  run(draft: Audit, context: ToolContext): Promise<string | undefined>;
}

export function definePhase<Conclusion extends z.ZodObject>(phase: Phase<Conclusion>): Phase<Conclusion> {
  return phase;
}
