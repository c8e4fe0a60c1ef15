// Which processes a command started, and how to end them all.
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { procStat } from '../platform/liveness.ts';
import { runProcess } from '../platform/process.ts';

interface Row {
  pid: number;
  parent: number;
  group: number;
  marked?: boolean;
  /** When it started, which tells it from a later process with the same id. */
  born: string;
}

const LINUX = process.platform === 'linux';
const WINDOWS = process.platform === 'win32';

/** A process can end between any two reads. */
export function orEmpty<Item>(read: () => Item[]): Item[] {
  try {
    return read();
  } catch {
    return [];
  }
}

export async function linesOf(program: string, ...args: string[]): Promise<string[]> {
  const { stdout } = await runProcess([program, ...args], { cwd: '.', timeoutMs: 15_000, keepBytes: 1 << 24 });
  return stdout.split(/\r?\n/).map((line) => line.trim());
}

function linuxRows(marker: string): Row[] {
  const startOf = (fields: string[]): number => Number(fields[19]);
  const ownStart = startOf(procStat('self'));
  const rowOf = (pid: string): Row[] => {
    const fields = procStat(pid);
    if (fields[0] === 'Z' || startOf(fields) < ownStart) return [];
    const marked = orEmpty(() => [readFileSync(`/proc/${pid}/environ`).includes(marker)])[0];
    return [
      { pid: Number(pid), parent: Number(fields[1]), group: Number(fields[2]), marked, born: String(startOf(fields)) },
    ];
  };
  return orEmpty(() => readdirSync('/proc')).flatMap((name) => (/^\d+$/.test(name) ? orEmpty(() => rowOf(name)) : []));
}

async function processRows(marker: string): Promise<Row[]> {
  if (LINUX) return linuxRows(marker);
  const query =
    "Get-CimInstance Win32_Process | % { $_.ProcessId, $_.ParentProcessId, 0, $_.CreationDate.Ticks -join ' ' }";
  const lines = await (WINDOWS
    ? linesOf('powershell', '-NoProfile', '-Command', query)
    : linesOf('ps', '-AEww', '-o', 'pid=,ppid=,pgid=,lstart=,command='));
  return lines.filter(Boolean).map((line) => {
    const fields = line.split(/\s+/, 8);
    const [pid = 0, parent = 0, group = 0] = fields.map(Number);
    return { pid, parent, group, marked: line.includes(marker), born: fields.slice(3).join(' ') };
  });
}

/**
 * A command's live processes: the group of `leader`, whatever has `marker` in its environment (a daemon leaves
 * the group), their children, and any that were listed earlier.
 */
export class ProcessTree {
  private readonly known = new Map<number, string>();

  constructor(
    private readonly leader: number | undefined,
    private readonly marker: string,
    private readonly hasEnded: () => boolean,
  ) {}

  async members(): Promise<Row[]> {
    const rows = await processRows(this.marker);
    // Once the leader has ended, its id may be another's.
    const isLed = ({ pid, group }: Row): boolean => !this.hasEnded() && [group, pid].includes(this.leader ?? -1);
    const members = new Set(rows.filter((row) => row.marked || isLed(row) || this.known.get(row.pid) === row.born));
    for (const member of members) {
      this.known.set(member.pid, member.born);
      // Windows keeps a dead parent's id, so an older process can seem to be a child.
      const children = rows.filter(({ parent, born }) => parent === member.pid && !(WINDOWS && born < member.born));
      for (const child of children) members.add(child);
    }
    return [...members];
  }

  /** Returns whether any process was left to signal. The leader's group is spared when the caller signals it. */
  async signal(signal: NodeJS.Signals, { sparingGroup = false } = {}): Promise<boolean> {
    const targets = (await this.members()).filter(({ group }) => !sparingGroup || group !== this.leader);
    for (const { pid } of targets) orEmpty(() => [process.kill(pid, signal)]);
    return targets.length > 0;
  }

  /** Gives what is left a moment to exit, then kills until nothing is. */
  async kill(): Promise<void> {
    if ((await this.members()).length === 0) return;
    await sleep(300);
    for (let round = 0; round < 20 && (await this.signal('SIGKILL')); round++) await sleep(50);
  }
}
