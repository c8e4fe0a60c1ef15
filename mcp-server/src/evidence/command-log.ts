import { closeSync, mkdirSync, openSync, writeSync } from 'node:fs';
import { dirname } from 'node:path';
import { describeError } from '../platform/errors.ts';
import { maskOutput } from './output.ts';

export interface LogSpec {
  path: string;
  maxBytes: number;
  /** The setting that changes `maxBytes`, for the message. */
  setting?: string;
}

const MIB = 1024 * 1024;
const LONGEST_WAIT_BYTES = 64 * 1024;
const OPEN_KEY = /-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?![\s\S]*-----END)/;

/** A command's output on disk. It is written in whole lines, because half of a secret would not be masked. */
export class CommandLog {
  /** Why the log lacks some of the output. */
  problem: string | undefined;
  private readonly file: number;
  private readonly waiting = new Map<string, Buffer>();
  private seen = 0;

  constructor(private readonly spec: LogSpec) {
    mkdirSync(dirname(spec.path), { recursive: true });
    this.file = openSync(spec.path, 'w');
  }

  add(chunk: Buffer, stream: string): void {
    const { maxBytes, setting } = this.spec;
    this.seen += chunk.length;
    if (this.seen > maxBytes)
      this.problem ??= `The log keeps the first ${maxBytes / MIB} MiB${setting ? ` (${setting})` : ''}.`;
    if (this.problem) return;
    const bytes = Buffer.concat([this.waiting.get(stream) ?? Buffer.alloc(0), chunk]);
    const whole = OPEN_KEY.test(bytes.toString('latin1')) ? 0 : bytes.lastIndexOf('\n') + 1;
    const end = bytes.length - whole > LONGEST_WAIT_BYTES ? bytes.length : whole;
    this.write(bytes.subarray(0, end));
    this.waiting.set(stream, bytes.subarray(end));
  }

  close(): void {
    if (!this.problem) for (const rest of this.waiting.values()) this.write(rest);
    closeSync(this.file);
  }

  private write(bytes: Buffer): void {
    try {
      if (bytes.length > 0) writeSync(this.file, maskOutput(bytes.toString()));
    } catch (error) {
      this.problem = `The log is cut short. ${describeError(error)}`;
    }
  }
}
