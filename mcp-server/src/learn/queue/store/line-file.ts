import { closeSync, fdatasyncSync, openSync, writeSync } from 'node:fs';
import { refuseLinks, writeAtomic } from '../../../platform/files.ts';
import type { Entry } from '../../model/run.ts';
import { readIfFile } from './hashes.ts';

/** A committed file with one line for each entry. One line is replaced in place, whatever the file's size. */
export class LineFile {
  /** Where each line starts, and the last one ends. Known once the file is as `write` leaves it. */
  private offsets: number[] | undefined;

  constructor(
    readonly path: string,
    private readonly header: string,
    private readonly entries: readonly Entry[],
    private readonly line: (entry: Entry) => string,
    /** True for a record, and false for a view that can be rendered again after a power cut. */
    private readonly durable: boolean,
  ) {}

  /** Renders the whole file, and saves it unless it already reads so. */
  write(): void {
    const lines = this.entries.map(this.line);
    const text = this.header + lines.join('');
    const content = Buffer.from(text);
    if (!readIfFile(this.path)?.equals(content)) writeAtomic(this.path, content, { durable: this.durable });
    const isAscii = content.length === text.length;
    let end = Buffer.byteLength(this.header);
    this.offsets = [end];
    for (const line of lines) {
      end += isAscii ? line.length : Buffer.byteLength(line);
      this.offsets.push(end);
    }
  }

  update(position: number): void {
    const entry = this.entries[position];
    const [start, end] = [this.offsets?.[position], this.offsets?.[position + 1]];
    const line = entry && Buffer.from(this.line(entry));
    if (!line || start === undefined || end !== start + line.length) {
      this.write();
      return;
    }
    refuseLinks(this.path);
    const descriptor = openSync(this.path, 'r+');
    try {
      writeSync(descriptor, line, 0, line.length, start);
      if (this.durable) fdatasyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
  }
}
