import { type SyntaxNode, withSyntaxTree } from '../../../code/index.ts';
import type { Rules, Sampler } from './languages/common.ts';
import { go } from './languages/go.ts';
import type { Sample } from './languages/habits.ts';
import { java } from './languages/java.ts';
import { javascript, typescript } from './languages/javascript.ts';
import { python } from './languages/python.ts';
import { rust } from './languages/rust.ts';

export interface FileStyle {
  language: string;
  samples: Sample[];
}

// Finding a node's parent takes a step for each level above it. Only long chains, such as a concatenation, go deeper.
const MAX_DEPTH = 60;

const BY_GRAMMAR: Record<string, [language: string, rules: Rules]> = {
  javascript: ['JavaScript', javascript],
  typescript: ['TypeScript', typescript],
  tsx: ['TypeScript', typescript],
  python: ['Python', python],
  go: ['Go', go],
  rust: ['Rust', rust],
  java: ['Java', java],
};

/** Every choice of style that a file makes. Null if its language is not analysed. */
export function sampleStyle(path: string, text: string): Promise<FileStyle | null> {
  return withSyntaxTree(path, text, (root, grammar) => {
    const [language, rules] = BY_GRAMMAR[grammar] ?? [grammar, {}];
    const samples: Sample[] = [];
    const sampler: Sampler = {
      lines: text.split('\n'),
      note(habit, choice, node) {
        if (choice) samples.push([habit, choice, node.startPosition.row + 1]);
      },
    };
    const visit = (node: SyntaxNode, depth: number): void => {
      rules[node.type]?.(node, sampler);
      for (const child of depth < MAX_DEPTH ? node.namedChildren : []) visit(child, depth + 1);
    };
    visit(root, 0);
    return { language, samples };
  });
}
