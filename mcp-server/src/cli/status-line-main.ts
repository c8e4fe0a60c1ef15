import { writeSync } from 'node:fs';
import { describeError } from '../platform/errors.ts';
import { findProject } from '../platform/project.ts';
import { statusLine } from './status-line.ts';

try {
  writeSync(1, `${statusLine(findProject(process.cwd()))}\n`);
} catch (error) {
  writeSync(1, `stoa: ${describeError(error)}\n`);
}
