// Which loopback ports are open, and who holds them. Asks the system; connects to nothing.
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { linesOf, orEmpty } from '../../evidence/process-tree.ts';

export interface Listener {
  port: number;
  /** The loopback address that reaches it. */
  host: string;
  /** On Linux the socket's inode, elsewhere the process's id. */
  holder: string;
}

const LINUX = process.platform === 'linux';
const WINDOWS = process.platform === 'win32';
// Wildcard and loopback addresses, as /proc, lsof and netstat write them.
const IPV4 = /^(0{8}|(0{16}FFFF0000)?0100007F|\*|0\.0\.0\.0|127\.0\.0\.1)$/;
const IPV6 = /^(0{32}|0{24}01000000|\[::1?\])$/;

function listener(address: string, holder: string, radix: number): Listener[] {
  const [, host = '', port = ''] = /^(.*):(\w+)$/.exec(address) ?? [];
  if (!IPV4.test(host) && !IPV6.test(host)) return [];
  return [{ port: Number.parseInt(port, radix), host: IPV4.test(host) ? '127.0.0.1' : '[::1]', holder }];
}

/** The TCP ports that are open on loopback. */
export async function listeners(): Promise<Listener[]> {
  if (LINUX) {
    return ['tcp', 'tcp6']
      .flatMap((table) => orEmpty(() => readFileSync(`/proc/net/${table}`, 'latin1').split('\n')))
      .map((line) => line.trim().split(/\s+/))
      .flatMap((fields) => (fields[3] === '0A' ? listener(fields[1] ?? '', fields[9] ?? '', 16) : []));
  }
  if (WINDOWS) {
    // The word for "listening" is translated; such a socket is known by having no peer.
    return (await linesOf('netstat', '-ano')).flatMap((line) => {
      const [, address, pid] = /^TCP +(\S+) +\S+:0 .* (\d+)$/.exec(line) ?? [];
      return address && pid ? listener(address, pid, 10) : [];
    });
  }
  let pid = '';
  return (await linesOf('lsof', '-nP', '-iTCP', '-sTCP:LISTEN', '-Fpn')).flatMap((line) => {
    if (line.startsWith('p')) pid = line.slice(1);
    return line.startsWith('n') ? listener(line.slice(1), pid, 10) : [];
  });
}

/** What `Listener.holder` would be for each socket of these processes. */
export function holdersAmong(pids: number[]): Set<string> {
  if (!LINUX) return new Set(pids.map(String));
  const links = pids.flatMap((pid) =>
    orEmpty(() => readdirSync(`/proc/${pid}/fd`)).flatMap((fd) =>
      orEmpty(() => [readlinkSync(`/proc/${pid}/fd/${fd}`)]),
    ),
  );
  return new Set(links.flatMap((link) => /^socket:\[(\d+)\]$/.exec(link)?.[1] ?? []));
}
