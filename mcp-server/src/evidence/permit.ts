// The user's permission to run a command. No command runs without one.
import { rmSync } from 'node:fs';
import { readText, writeAtomic } from '../platform/files.ts';
import { sha256 } from '../platform/hash.ts';
import type { Project } from '../platform/project.ts';
import { openStore, storePath } from '../platform/store.ts';

export interface Permit {
  allows(command: string): boolean;
}

/** For a command that the user typed, or that runs inside a tool call that is never pre-approved. */
export const USER_ALLOWED: Permit = { allows: () => true };

export interface PermitTerms {
  /** Which workflow's permits this is among, such as `learn`. */
  kind: string;
  /** Tells it from the other permits of its kind. It is used as a file name. */
  id: string;
  commands: readonly string[];
  /** All that the user agreed to, the commands included, as JSON data. Any change to it voids the permit. */
  content: unknown;
}

/** A permit that outlasts the call that granted it. It is in the private store, so no commit can grant one. */
export class StoredPermit implements Permit {
  private readonly place: string[];
  private readonly digest: string;

  constructor(
    private readonly project: Project,
    private readonly terms: PermitTerms,
  ) {
    this.place = [`${terms.kind}-permits`, terms.id];
    this.digest = sha256(JSON.stringify(terms.content));
  }

  isGranted(): boolean {
    return readText(storePath(this.project, ...this.place)) === this.digest;
  }

  allows(command: string): boolean {
    return this.terms.commands.includes(command) && this.isGranted();
  }

  /** Call it only from a call that showed the commands to the user, or that the user made. */
  grant(): void {
    writeAtomic(openStore(this.project, ...this.place), this.digest);
  }

  revoke(): void {
    rmSync(storePath(this.project, ...this.place), { force: true });
  }
}
