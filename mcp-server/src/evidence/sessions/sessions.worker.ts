import { serveBatches } from '../../platform/threads.ts';
import { factsReader } from './facts.ts';

void serveBatches((root: string) => factsReader(root));
