import { readLines } from './lines.ts';
import { blocksOf, type ContentBlock, parseRecord } from './records.ts';

/** Streams the result of every tool call in a transcript. */
export async function eachToolResult(
  path: string,
  onResult: (block: ContentBlock) => void,
  signal?: AbortSignal,
): Promise<void> {
  const onLine = (line: Buffer): void => {
    const record = line.includes('"tool_result"') ? parseRecord(line) : null;
    if (record?.type !== 'user') return;
    for (const block of blocksOf(record)) if (block.type === 'tool_result') onResult(block);
  };
  await readLines(path, onLine, { signal });
}
